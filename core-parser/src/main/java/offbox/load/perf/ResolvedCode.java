package offbox.load.perf;

import offbox.arch.Architecture;
import offbox.arch.Code;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.UnwindTables;
import offbox.elf.ElfFile;
import offbox.elf.Segment;
import offbox.elf.Symbol;
import offbox.symbols.ResolvedBinary;
import offbox.tasks.Lazy;
import offbox.unwind.CodeSource;
import org.jspecify.annotations.Nullable;

/** Gives the unwinder the files that were found for a binary. */
final class ResolvedCode implements CodeSource {
    private static final int LARGEST_SEGMENT = 1 << 30;

    private final ResolvedBinary binary;
    private final @Nullable ElfFile elf;
    private final Lazy<@Nullable UnwindTables> tables;

    ResolvedCode(ResolvedBinary binary, @Nullable Architecture arch) {
        this.binary = binary;
        // A debug file alone cannot turn a file offset into an address.
        elf = binary.recorded().kind().locatedByFileOffset() ? binary.code() : null;
        tables = new Lazy<@Nullable UnwindTables>(() -> elf == null || arch == null ? null : binary.unwindTables(arch));
    }

    @Override
    public long address(long fileOffset) {
        return binary.address(fileOffset);
    }

    @Override
    public boolean hasCode() {
        return elf != null;
    }

    @Override
    public boolean hasNames() {
        return binary.hasNames();
    }

    @Override
    public @Nullable Code codeAround(long address) {
        return codeAround(elf, address);
    }

    static @Nullable Code codeAround(@Nullable ElfFile elf, long address) {
        if (elf == null) {
            return null;
        }
        for (Segment segment : elf.segments()) {
            if (segment.isLoaded()
                    && segment.isExecutable()
                    && Long.compareUnsigned(address - segment.address(), segment.fileSize()) < 0
                    && segment.fileSize() < LARGEST_SEGMENT
                    && elf.bytes().holds(segment.offset(), segment.fileSize())) {
                return new Code(elf.bytes().slice(segment.offset(), segment.fileSize()), segment.address());
            }
        }
        return null;
    }

    @Override
    public @Nullable FrameRule ruleAt(long address) {
        UnwindTables known = tables.get();
        return known == null ? null : known.ruleAt(address);
    }

    @Override
    public boolean isStub(long address) {
        UnwindTables known = tables.get();
        return known != null && known.isStub(address);
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        return binary.symbolAt(address);
    }

    @Override
    public long entry() {
        return elf == null ? 0 : elf.entry();
    }

    @Override
    public int generationAt(long address, long timeNanos) {
        return binary.generationAt(address, timeNanos);
    }
}
