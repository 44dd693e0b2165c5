package offbox.arch;

import java.util.List;

final class X64 extends X86 {
    // DWARF counts rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp, r8 to r15.
    private static final int[] PERF_INDEXES = {0, 3, 2, 1, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23};
    private static final int[] SIGNAL_WORDS = {13, 12, 14, 11, 9, 8, 10, 15, 0, 1, 2, 3, 4, 5, 6, 7};

    X64() {
        super("x86_64", 8, 7, 6);
    }

    @Override
    public int programCounter() {
        return 16;
    }

    @Override
    public int perfIndex(int slot) {
        return slot < PERF_INDEXES.length ? PERF_INDEXES[slot] : NONE;
    }

    @Override
    public Architecture compat() {
        return new I386();
    }

    @Override
    public List<SignalFrame> signalFrames() {
        return List.of(SignalFrame.of(40, 8, 16, SIGNAL_WORDS).withCodeSegmentAt(40 + 18 * 8));
    }
}
