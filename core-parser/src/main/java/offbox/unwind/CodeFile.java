package offbox.unwind;

import java.util.Objects;
import offbox.arch.Architecture;
import offbox.arch.Code;
import offbox.binaries.RecordedBinary;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.UnwindTables;
import offbox.elf.ElfFile;
import offbox.elf.Segment;
import offbox.elf.Symbol;
import offbox.symbols.ResolvedBinary;
import org.jspecify.annotations.Nullable;

/** A recorded binary as the unwinder sees it. Nothing is looked for until a stack needs it. Safe to share. */
public final class CodeFile {
    private final CodeCatalog catalog;
    private final @Nullable RecordedBinary recorded;
    private final @Nullable Architecture arch;
    private final RecordedBinary.@Nullable Kind kind;
    /** Open addressing. It is read without a lock: a site that a reader misses is looked for again under it. */
    private volatile @Nullable Site[] sites = new Site[16];

    private int siteCount;
    private volatile @Nullable ResolvedBinary resolved;
    private volatile @Nullable UnwindTables tables;

    /** Without a {@code recorded} binary it stands for all memory that no mapping covers. */
    CodeFile(CodeCatalog catalog, @Nullable RecordedBinary recorded, @Nullable Architecture arch) {
        this.catalog = catalog;
        this.recorded = recorded;
        this.arch = arch;
        this.kind = recorded == null ? null : recorded.kind();
    }

    Site siteAt(long located, int generation) {
        @Nullable Site[] table = sites;
        Site site = table[slotOf(table, located, generation)];
        return site != null && site.located == located && site.generation == generation
                ? site
                : add(located, generation);
    }

    private static int slotOf(@Nullable Site[] table, long located, int generation) {
        int mask = table.length - 1;
        int slot = (int) (((located + generation) * 0x9e3779b97f4a7c15L) >>> 36) & mask;
        Site site = table[slot];
        while (site != null && (site.located != located || site.generation != generation)) {
            slot = (slot + 1) & mask;
            site = table[slot];
        }
        return slot;
    }

    private synchronized Site add(long located, int generation) {
        int slot = slotOf(sites, located, generation);
        Site known = sites[slot];
        if (known != null) {
            return known;
        }
        Site site = catalog.newSite(this, located, generation);
        sites[slot] = site;
        if (++siteCount * 2 > sites.length) {
            grow();
        }
        return site;
    }

    private void grow() {
        @Nullable Site[] larger = new Site[sites.length * 4];
        for (Site site : sites) {
            if (site != null) {
                larger[slotOf(larger, site.located, site.generation)] = site;
            }
        }
        sites = larger;
    }

    @Nullable
    Architecture architecture() {
        return arch;
    }

    public boolean isMapped() {
        return kind != null;
    }

    boolean is(RecordedBinary.Kind wanted) {
        return kind == wanted;
    }

    public boolean inKernel() {
        return kind != null && kind.inKernel();
    }

    /** Whether it is JIT code whose names change over time. */
    boolean hasGenerations() {
        return kind == RecordedBinary.Kind.JIT
                && Objects.requireNonNull(recorded).companion() != null;
    }

    /** Only for a mapped binary. The first call looks for its files, and may wait for an archive or a download. */
    public ResolvedBinary resolved() {
        ResolvedBinary known = resolved;
        if (known == null) {
            known = catalog.resolve(Objects.requireNonNull(recorded));
            resolved = known;
        }
        return known;
    }

    long addressOf(long located) {
        return isFile() ? resolved().address(located) : located;
    }

    Site.Naming namingAt(long address) {
        Symbol next = resolved().symbolAt(address + 1);
        // The kernel gives the padding before each function a symbol of its own.
        if (next != null && next.start() == address + 1 && !next.name().startsWith("__pfx_")) {
            return Site.Naming.BEFORE_SYMBOL;
        }
        return next != null || resolved().symbolAt(address) != null ? Site.Naming.INSIDE_SYMBOL : Site.Naming.NONE;
    }

    private boolean isFile() {
        return kind != null && kind.locatedByFileOffset();
    }

    @Nullable
    FrameRule ruleAt(long located) {
        // A debug file alone cannot turn a file offset into an address.
        return hasCode() && arch != null ? tables(arch).ruleAt(addressOf(located)) : null;
    }

    @Nullable
    QuickRule quickForm(@Nullable FrameRule rule) {
        // A return into the vDSO may be one to a signal trampoline, which takes a closer look.
        return rule == null || arch == null || kind == RecordedBinary.Kind.VDSO ? null : QuickRule.of(rule, arch);
    }

    boolean isStub(long address) {
        return hasCode() && arch != null && tables(arch).isStub(address);
    }

    private UnwindTables tables(Architecture architecture) {
        UnwindTables known = tables;
        if (known == null) {
            ResolvedBinary binary = resolved();
            synchronized (this) {
                if (tables == null) {
                    tables = new UnwindTables(binary.code(), binary::debug, architecture);
                }
                known = tables;
            }
        }
        return known;
    }

    boolean hasCode() {
        return elf() != null;
    }

    @Nullable
    ElfFile elf() {
        return isFile() ? resolved().code() : null;
    }

    /** The executable segment around an address, if the file is at hand. */
    @Nullable
    Code codeAround(long address) {
        ElfFile elf = elf();
        if (elf == null) {
            return null;
        }
        for (Segment segment : elf.segments()) {
            if (segment.isLoaded()
                    && segment.isExecutable()
                    && Long.compareUnsigned(address - segment.address(), segment.fileSize()) < 0
                    && segment.fileSize() < 1 << 30
                    && elf.bytes().holds(segment.offset(), segment.fileSize())) {
                return new Code(elf.bytes().slice(segment.offset(), segment.fileSize()), segment.address());
            }
        }
        return null;
    }

    /** The rule at an address that no stack need pass through, such as a call's target. */
    @Nullable
    FrameRule ruleAtAddress(long address) {
        return hasCode() && arch != null ? tables(arch).ruleAt(address) : null;
    }
}
