package offbox.elf;

/** One program header. */
public record Segment(int type, int flags, long offset, long address, long fileSize, long memorySize) {
    public static final int LOAD = 1;
    public static final int DYNAMIC = 2;
    public static final int NOTE = 4;
    public static final int GNU_EH_FRAME = 0x6474e550;
    public static final int ARM_EXIDX = 0x70000001;

    public boolean isLoaded() {
        return type == LOAD;
    }

    public boolean isExecutable() {
        return (flags & 1) != 0;
    }

    boolean holdsOffset(long fileOffset) {
        return Long.compareUnsigned(fileOffset - offset, fileSize) < 0;
    }

    boolean holdsAddress(long elfAddress) {
        return Long.compareUnsigned(elfAddress - address, fileSize) < 0;
    }
}
