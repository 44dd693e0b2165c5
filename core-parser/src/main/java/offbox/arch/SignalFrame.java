package offbox.arch;

/**
 * Where the kernel saves the interrupted registers, counted from the stack pointer with which a signal handler returns.
 * It serves where the trampoline has no unwind table, or its binary is missing.
 */
public final class SignalFrame {
    public static final int NOT_SAVED = -1;

    private final int pcOffset;
    private final int[] offsetsBySlot;
    private final int codeSegmentOffset;

    private SignalFrame(int pcOffset, int[] offsetsBySlot, int codeSegmentOffset) {
        this.pcOffset = pcOffset;
        this.offsetsBySlot = offsetsBySlot;
        this.codeSegmentOffset = codeSegmentOffset;
    }

    /** A row of words from {@code base}; {@code words} has the place of each slot in it. */
    static SignalFrame of(int base, int wordSize, int pcWord, int[] words) {
        int[] offsets = new int[words.length];
        for (int slot = 0; slot < words.length; slot++) {
            offsets[slot] = base + words[slot] * wordSize;
        }
        return new SignalFrame(base + pcWord * wordSize, offsets, NOT_SAVED);
    }

    /** The places 0, 1, 2 and so on. */
    static int[] inOrder(int slots) {
        int[] words = new int[slots];
        for (int slot = 0; slot < slots; slot++) {
            words[slot] = slot;
        }
        return words;
    }

    SignalFrame withCodeSegmentAt(int offset) {
        return new SignalFrame(pcOffset, offsetsBySlot, offset);
    }

    public int pcOffset() {
        return pcOffset;
    }

    public int slotCount() {
        return offsetsBySlot.length;
    }

    public int offsetOf(int slot) {
        return offsetsBySlot[slot];
    }

    /** Where x86 saves cs, whose few possible values give a signal frame away; else {@link #NOT_SAVED}. */
    public int codeSegmentOffset() {
        return codeSegmentOffset;
    }
}
