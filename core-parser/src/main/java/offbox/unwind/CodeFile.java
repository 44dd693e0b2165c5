package offbox.unwind;

import java.util.Objects;
import offbox.arch.Architecture;
import offbox.arch.Code;
import offbox.binaries.RecordedBinary;
import offbox.dwarf.frame.FrameRule;
import offbox.elf.Symbol;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** A recorded binary as the unwinder sees it. Nothing is looked for until a stack needs it. Safe to share. */
public final class CodeFile {
    private final CodeCatalog catalog;
    private final @Nullable RecordedBinary recorded;
    private final @Nullable Architecture arch;
    private final RecordedBinary.@Nullable Kind kind;
    private final boolean ofJvm;
    /** Open addressing. It is read without a lock: a site that a reader misses is looked for again under it. */
    private volatile @Nullable Site[] sites = new Site[16];

    private int siteCount;
    private final Lazy<CodeSource> source = new Lazy<>(this::open);

    /** Without a {@code recorded} binary it stands for all memory that no mapping covers. */
    CodeFile(CodeCatalog catalog, @Nullable RecordedBinary recorded, @Nullable Architecture arch, boolean ofJvm) {
        this.catalog = catalog;
        this.ofJvm = ofJvm;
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

    public boolean isOpaque() {
        return kind == RecordedBinary.Kind.OPAQUE;
    }

    public boolean isJit() {
        return kind == RecordedBinary.Kind.JIT;
    }

    /** Whether it is JIT code whose names change over time. */
    boolean hasGenerations() {
        return kind == RecordedBinary.Kind.JIT && recorded().companion() != null;
    }

    /** Whether it is the JIT code of a JVM. */
    public boolean isOfJvm() {
        return ofJvm;
    }

    /** Only for a mapped binary. */
    public RecordedBinary recorded() {
        return Objects.requireNonNull(recorded);
    }

    /** Only for a mapped binary. The first call looks for its files, and may wait for an archive or a download. */
    CodeSource source() {
        return source.get();
    }

    private CodeSource open() {
        return catalog.open(recorded(), arch);
    }

    @Nullable
    Symbol symbolAt(long address) {
        return isMapped() ? source().symbolAt(address) : null;
    }

    long addressOf(long located) {
        return isFile() ? source().address(located) : located;
    }

    Site.Naming namingAt(long address) {
        Symbol next = symbolAt(address + 1);
        // The kernel gives the padding before each function a symbol of its own.
        if (next != null && next.start() == address + 1 && !next.name().startsWith("__pfx_")) {
            return Site.Naming.BEFORE_SYMBOL;
        }
        return next != null || symbolAt(address) != null ? Site.Naming.INSIDE_SYMBOL : Site.Naming.NONE;
    }

    private boolean isFile() {
        return kind != null && kind.locatedByFileOffset();
    }

    @Nullable
    FrameRule ruleAt(long located) {
        return ruleAtAddress(addressOf(located));
    }

    long quickForm(@Nullable FrameRule rule) {
        // A return into the vDSO may be one to a signal trampoline, which takes a closer look.
        return rule == null || arch == null || kind == RecordedBinary.Kind.VDSO
                ? QuickRule.NONE
                : QuickRule.of(rule, arch);
    }

    boolean isStub(long address) {
        return hasCode() && source().isStub(address);
    }

    boolean hasCode() {
        return isFile() && source().hasCode();
    }

    /** The executable segment around an address, if the file is at hand. */
    @Nullable
    Code codeAround(long address) {
        return hasCode() ? source().codeAround(address) : null;
    }

    /** The rule at an address that no stack need pass through, such as a call's target. */
    @Nullable
    FrameRule ruleAtAddress(long address) {
        return hasCode() ? source().ruleAt(address) : null;
    }
}
