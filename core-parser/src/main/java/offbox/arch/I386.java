package offbox.arch;

import java.util.List;

final class I386 extends X86 {
    // DWARF counts eax, ecx, edx, ebx, esp, ebp, esi, edi.
    private static final int[] PERF_INDEXES = {0, 2, 3, 1, 7, 6, 4, 5};
    private static final int[] SIGNAL_WORDS = {11, 10, 9, 8, 7, 6, 5, 4};

    I386() {
        super("i686", 4, 4, 5);
    }

    @Override
    public int programCounter() {
        return 8;
    }

    @Override
    public int perfIndex(int slot) {
        return slot < PERF_INDEXES.length ? PERF_INDEXES[slot] : NONE;
    }

    @Override
    public List<SignalFrame> signalFrames() {
        return List.of(contextAt(4), contextAt(160));
    }

    private static SignalFrame contextAt(int base) {
        return SignalFrame.of(base, 4, 14, SIGNAL_WORDS).withCodeSegmentAt(base + 15 * 4);
    }
}
