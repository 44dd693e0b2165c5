package offbox.analysis;

/** What is summed. */
public enum Cost {
    /** The periods of one event's samples. */
    PERIOD("period"),
    /** The number of one event's samples. */
    SAMPLES("samples"),
    SYSCALL_TIME("syscall-time"),
    SYSCALL_COUNT("syscall-count"),
    OFF_CPU("off-cpu"),
    /** Time on the CPU and off it. */
    WALL("wall");

    private final String flag;

    Cost(String flag) {
        this.flag = flag;
    }

    /** The value of --cost. */
    public String flag() {
        return flag;
    }

    public boolean ofSyscalls() {
        return this == SYSCALL_TIME || this == SYSCALL_COUNT;
    }

    public boolean ofWaits() {
        return this == OFF_CPU || this == WALL;
    }
}
