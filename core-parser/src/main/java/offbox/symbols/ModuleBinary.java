package offbox.symbols;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import offbox.binaries.Binary;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.elf.CodeSections;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import offbox.elf.Symbol;
import offbox.symbols.listing.Kallsyms;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.CandidatePaths;
import offbox.symbols.search.FoundElf;
import offbox.symbols.search.KallsymsFiles;
import org.jspecify.annotations.Nullable;

/**
 * A kernel module, named by its lines in kallsyms or by its .ko file. Modules move on their own with each boot, so
 * lines of kallsyms count only if they start where the module was recorded.
 */
final class ModuleBinary extends ResolvedBinary {
    /** A linkage table may come before the first function, but another load would lie at least a page away. */
    private static final int PAGE = 4096;

    private static final int LARGEST_MODINFO = 1 << 20;

    private final String module;
    private final KallsymsFiles.@Nullable Copy kallsyms;
    private final Kallsyms.@Nullable Table table;
    private final @Nullable ElfBinary file;

    ModuleBinary(BinaryLookup search, KallsymsFiles files, @Nullable BuildId kernelId) {
        super(search);
        module = CandidatePaths.moduleName(search.recorded);
        kallsyms = files.first(search, kernelId, this::serves);
        table = kallsyms == null ? null : kallsyms.symbols().table(module);
        FoundElf found = search.find(kallsyms == null);
        if (found != null && !isThisModule(found)) {
            search.reject(found.label(), "it is not the module " + module);
            found = null;
        }
        String path =
                search.recorded.path().startsWith("/") ? search.recorded.path() : "/lib/modules/" + module + ".ko";
        file = found == null ? null : new ElfBinary(search, found, path);
    }

    private boolean serves(KallsymsFiles.Copy copy) {
        long first = copy.symbols().table(module).firstFunction();
        boolean inPlace = first != -1 && Long.compareUnsigned(first - recorded().start(), PAGE) < 0;
        if (!inPlace) {
            search.reject(
                    copy.candidate().label(),
                    first == -1 ? "it does not list this module" : "it is from a time when the module lay elsewhere");
        }
        return inPlace;
    }

    /** Some versions of perf stamp every module with the first one's build id, so the id alone proves too little. */
    private boolean isThisModule(FoundElf found) {
        if (found.elf().type() != ElfFile.RELOCATABLE) {
            return false;
        }
        Section info = found.elf().section(".modinfo");
        if (info == null || !found.elf().bytes().holds(info.offset(), info.size()) || !info.hasData()) {
            return true;
        }
        Bytes settings = found.elf().bytes().slice(info.offset(), Math.min(info.size(), LARGEST_MODINFO));
        String text = "\0" + new String(settings.copy(0, settings.size()), ISO_8859_1);
        return !text.contains("\0name=") || text.contains("\0name=" + module + "\0");
    }

    @Override
    public Binary.Status status() {
        if (kallsyms != null && kallsyms.verified()) {
            return Binary.Status.FOUND;
        }
        if (file != null) {
            return search.statusWithFile();
        }
        return kallsyms != null ? Binary.Status.UNVERIFIED : search.statusWithoutFile();
    }

    @Override
    public long elfAddress(long address) {
        return address - recorded().start();
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        if (table != null) {
            return table.at(address);
        }
        Symbol symbol = file == null ? null : file.symbolAt(elfAddress(address));
        return symbol == null ? null : symbol.movedBy(recorded().start());
    }

    @Override
    @Nullable
    ElfBinary elf() {
        return file;
    }

    /** Behind a linkage table of unknown size, sections are not where the DWARF reader lays them. */
    @Override
    boolean hasDwarfFor(long address) {
        return file != null && CodeSections.indexAt(file.found.elf(), elfAddress(address)) >= 0;
    }

    @Override
    Binary.Names names() {
        Binary.Names ofFile = file == null ? Binary.Names.NONE : file.names();
        return table == null || ofFile == Binary.Names.DEBUG_INFO ? ofFile : Binary.Names.SYMBOL_TABLE;
    }

    @Override
    @Nullable
    String source() {
        if (kallsyms != null) {
            return kallsyms.candidate().source().name();
        }
        return file == null ? null : file.found.sourceName();
    }
}
