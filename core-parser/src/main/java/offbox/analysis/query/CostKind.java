package offbox.analysis.query;

/** What is summed. */
public enum CostKind {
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

    CostKind(String flag) {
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
