package offbox.symbols;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import offbox.arch.Architecture;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.dwarf.frame.UnwindTables;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.ElfFile;
import offbox.elf.Symbol;
import offbox.sources.Candidate;
import offbox.sources.Source;
import offbox.sources.ThisMachine;
import offbox.sources.UsedFile;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.FoundElf;
import org.jspecify.annotations.Nullable;

/**
 * A recorded binary with whatever was found for it. Safe to share between threads; damage in a file throws nothing
 * here. An <em>address</em> is what {@link #address} returns: the ELF address for a program, library or vDSO, and the
 * run-time address for everything else.
 */
public abstract sealed class ResolvedBinary
        permits ProgramBinary, KernelBinary, ModuleBinary, JitBinary, BpfBinary, EmbeddedBinary {
    private static final long YEAR_2000_MILLIS = 946_684_800_000L;

    final BinaryLookup search;

    ResolvedBinary(BinaryLookup search) {
        this.search = search;
    }

    public final RecordedBinary recorded() {
        return search.recorded;
    }

    /** How the search ended. This looks for the debug file if nothing has yet; {@link #status} does not. */
    public final Binary report() {
        Binary.Names names = names();
        return new Binary(
                search.isIdDisproved() ? recorded().withoutBuildId() : recorded(),
                status(),
                names,
                source(),
                search.rejections());
    }

    public abstract Binary.Status status();

    /** Whether files were found, so that code without a name is code that they do not know. */
    public boolean hasNames() {
        return status().usable();
    }

    /** The file with the real bytes and {@code .eh_frame}. */
    public final @Nullable ElfFile code() {
        ElfBinary elf = elf();
        return elf == null ? null : elf.code();
    }

    /** The file with DWARF or {@code .debug_frame}, which may be {@link #code}. The first call searches for it. */
    public final @Nullable ElfFile debug() {
        ElfBinary elf = elf();
        return elf == null ? null : elf.debug();
    }

    /** Damage in them is reported with the binary's other troubles. */
    public final UnwindTables unwindTables(Architecture arch) {
        ElfBinary elf = elf();
        String file = elf == null ? recorded().path() : elf.found.label();
        return new UnwindTables(code(), this::debug, arch, damage -> search.damaged(file, damage));
    }

    /** The address of a place in the binary, given as {@link RecordedBinary.Kind} says. */
    public long address(long located) {
        return located;
    }

    /** An address as {@link #code} and {@link #debug} know it; it differs only for the kernel and its modules. */
    public long elfAddress(long address) {
        return address;
    }

    public abstract @Nullable Symbol symbolAt(long address);

    /** See {@link SymbolTable#functions}. */
    public final List<Symbol> functions() {
        ElfBinary elf = elf();
        return elf == null ? List.of() : elf.functions();
    }

    /** Which of the functions that a JIT put at an address over time was there. 0 for all other code. */
    public int generationAt(long address, long timeNanos) {
        return 0;
    }

    /**
     * The innermost inlined frame first and the physical function last; never empty. Names are mangled, and the last
     * is null if nothing names the code.
     */
    public List<SourceFrame> framesAt(long address, int generation, boolean inlines, boolean lines) {
        Symbol symbol = symbolAt(address);
        String name = symbol == null ? null : symbol.name();
        ElfBinary elf = elf();
        if (elf == null || !hasDwarfFor(address)) {
            return List.of(new SourceFrame(name, null, 0));
        }
        boolean described = inlines
                || lines
                || symbol == null
                || FoldedTwins.mayBeAmong(elf.namesAt(elfAddress(symbol.start())), symbol.name());
        List<SourceFrame> frames = described ? elf.framesAt(elfAddress(address), lines) : List.of();
        if (frames.isEmpty()) {
            return List.of(new SourceFrame(name, null, 0));
        }
        SourceFrame outer = frames.get(frames.size() - 1);
        List<SourceFrame> named = new ArrayList<>(frames.subList(0, inlines ? frames.size() - 1 : 0));
        named.add(symbol == null ? outer : outer.named(nameOfTwin(elf, symbol, outer.name())));
        return named;
    }

    /** The one frame that {@link #framesAt} would give without debug information. */
    public final List<SourceFrame> symbolFrameAt(long address) {
        Symbol symbol = symbolAt(address);
        return List.of(new SourceFrame(symbol == null ? null : symbol.name(), null, 0));
    }

    /** The source file of the static function at an address, as far as the symbol table tells. */
    public final @Nullable String fileOfSymbolAt(long address) {
        ElfBinary elf = elf();
        Symbol symbol = elf == null ? null : elf.symbolAt(elfAddress(address));
        return elf == null || symbol == null ? null : elf.fileOf(symbol);
    }

    /** False for JIT code and Go, where a name means one function and "main.cold" is no part of "main". */
    public final boolean hasLinkerNames() {
        ElfBinary elf = elf();
        return elf == null ? recorded().kind() != RecordedBinary.Kind.JIT : !elf.isGo;
    }

    private String nameOfTwin(ElfBinary elf, Symbol symbol, @Nullable String described) {
        return described == null || described.equals(symbol.name()) || FoldedTwins.isPrivateSpelling(described)
                ? symbol.name()
                : FoldedTwins.nameOf(described, elf.namesAt(elfAddress(symbol.start())), symbol.name());
    }

    /** The files that have served so far. Debug files join when names are first asked for. */
    public final List<UsedFile> files() {
        return search.used();
    }

    /** A source file that the debug info names, from a sysroot, an archive or debuginfod; never from this machine. */
    public final @Nullable Path sourceFile(String path) {
        for (Source source : search.sources.all()) {
            List<Candidate> found = source.kind() == Source.Kind.THIS_MACHINE ? List.of() : source.at(path);
            if (!found.isEmpty()) {
                return found.get(0).file();
            }
        }
        ElfBinary elf = elf();
        BuildId id = elf == null ? null : elf.found.elf().buildId();
        List<Candidate> fetched =
                id == null ? List.of() : search.sources.debuginfod().source(id, path);
        return fetched.isEmpty() ? null : fetched.get(0).file();
    }

    /** When its file was last written, if that is at hand as the user has it and not as an unpacked or downloaded copy. */
    public final OptionalLong writtenMillis() {
        ElfBinary elf = elf();
        if (elf == null) {
            return OptionalLong.empty();
        }
        List<Candidate> files = new ArrayList<>();
        Candidate own = elf.found.candidate();
        if (own != null
                && own.source().kind() != Source.Kind.ARCHIVE
                && own.source().kind() != Source.Kind.SERVER) {
            files.add(own);
        }
        BuildId id = elf.found.elf().buildId();
        ThisMachine machine = search.sources.thisMachine();
        for (Candidate local : machine == null
                ? List.<Candidate>of()
                : machine.root().at(recorded().path())) {
            FoundElf found = search.openQuietly(local);
            if (id != null && found != null && found.hasId(id)) {
                files.add(local);
            }
        }
        // Nix and other reproducible builds set every file's time to about 1970.
        return files.stream()
                .mapToLong(file -> file.file().toFile().lastModified())
                .filter(millis -> millis > YEAR_2000_MILLIS)
                .min();
    }

    @Nullable
    ElfBinary elf() {
        return null;
    }

    /** False where the DWARF would answer for other code than that at the address. */
    boolean hasDwarfFor(long address) {
        return true;
    }

    abstract Binary.Names names();

    abstract @Nullable String source();
}
