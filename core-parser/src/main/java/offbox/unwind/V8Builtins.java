package offbox.unwind;

import offbox.arch.Code;
import offbox.elf.Symbol;

/** Reads the x86-64 code of V8's builtins, many of which build a frame only on their slow paths. */
final class V8Builtins {
    /** push rbp; mov rbp, rsp */
    private static final int ENTER = 0xe5894855;
    /** mov rsp, rbp; pop rbp */
    private static final int LEAVE = 0x5de58b48;

    private static final int LONGEST_SEARCH = 1 << 14;

    private V8Builtins() {}

    /** Whether no frame was built since the builtin's start, or the last one was taken down. Jumps are not followed. */
    static boolean hasNoFrameAt(Site site) {
        long address = site.address();
        Code code = site.file.codeAround(address);
        Symbol symbol = site.file.symbolAt(address);
        long first = Math.max(address - LONGEST_SEARCH, symbol == null ? 0 : symbol.start());
        for (long at = address - Integer.BYTES; code != null && at >= first; at--) {
            int bytes = code.i32(at);
            if (bytes == ENTER || bytes == LEAVE) {
                return bytes == LEAVE;
            }
        }
        return code != null;
    }
}
