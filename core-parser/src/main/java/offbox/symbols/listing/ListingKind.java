package offbox.symbols.listing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.elf.ElfFile;

/** What a file that the user gave under any name holds, by its first bytes. */
public enum ListingKind {
    KALLSYMS,
    PERF_MAP,
    JITDUMP,
    BINARY,
    OTHER;

    private static final int LOOKED_AT = 4096;

    public static ListingKind of(Path file) {
        try (InputStream in = Compression.open(file)) {
            byte[] start = in.readNBytes(LOOKED_AT);
            if (ElfFile.isElf(Bytes.of(start))) {
                return BINARY;
            }
            if (JitDump.isJitDump(Bytes.of(start))) {
                return JITDUMP;
            }
            // Both start with an address; a size can look like a type letter, but never like "t".
            TextFile text = TextFile.of(start);
            if (new Kallsyms(text).everything().firstFunction() != -1 || isDataSymbols(text)) {
                return KALLSYMS;
            }
            return PerfMap.parse(text).isEmpty() ? OTHER : PERF_MAP;
        } catch (IOException e) {
            return OTHER;
        }
    }

    /** x86 kernels before 6.15 list some hundred per-CPU variables first. */
    private static boolean isDataSymbols(TextFile text) {
        return text.text(0, text.end).contains(" __per_cpu_start");
    }
}
