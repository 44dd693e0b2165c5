package offbox.perfdata;

/** Where code ran: the low bits of a record's flags, and the markers within a call chain. */
public final class CpuMode {
    public static final int KERNEL = 1;
    public static final int USER = 2;
    public static final int HYPERVISOR = 3;
    public static final int GUEST_KERNEL = 4;
    public static final int GUEST_USER = 5;

    public static final long KERNEL_MARKER = -128;
    public static final long USER_MARKER = -512;
    /** The user part follows in a record of its own; the next entry is the cookie that names it. */
    public static final long DEFERRED_MARKER = -640;

    private static final long LOWEST_MARKER = -4095;

    private CpuMode() {}

    public static boolean isMarker(long chainEntry) {
        return chainEntry < 0 && chainEntry >= LOWEST_MARKER;
    }

    static int of(int misc) {
        return misc & 7;
    }
}
