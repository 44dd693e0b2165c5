package offbox.profile;

/** Why a thread left the CPU. Its label is the name of the wait. */
public enum WaitReason {
    SLEEPING("sleeping"),
    /** In uninterruptible sleep, which nearly always means disk or page-in. */
    BLOCKED("blocked on I/O"),
    /** Still runnable. */
    PREEMPTED("preempted"),
    /** The recording does not say. */
    UNKNOWN("waiting");

    private static final WaitReason[] ALL = values();

    private final String label;

    WaitReason(String label) {
        this.label = label;
    }

    public static WaitReason of(IntervalTable waits, int row) {
        for (WaitReason reason : ALL) {
            if (reason.label.equals(waits.name(row))) {
                return reason;
            }
        }
        return UNKNOWN;
    }

    public String label() {
        return label;
    }

    /** The leaf of such a wait's stack: "[sleeping]". */
    public Function marker() {
        return Function.marker(Function.Kind.WAIT, "[" + label + "]");
    }
}
