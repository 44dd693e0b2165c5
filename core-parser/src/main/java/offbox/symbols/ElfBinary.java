package offbox.symbols;

import java.util.List;
import offbox.binaries.Binary;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.ElfFile;
import offbox.elf.Symbol;
import offbox.elf.SymbolTable;
import offbox.sources.UsedFile;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.DebugSearch;
import offbox.symbols.search.FoundElf;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** The ELF files of one binary, by ELF address. Each part is read when first needed; damage costs only that part. */
final class ElfBinary {
    final FoundElf found;

    final boolean isGo;
    private final BinaryLookup search;
    private final boolean hasCode;
    private final Lazy<@Nullable FoundElf> debugFile = new Lazy<@Nullable FoundElf>(this::findDebugFile);
    private final SymbolTableNames symbols;
    private final List<NameSource> sources;

    /** @param targetPath where a sysroot would hold the file */
    ElfBinary(BinaryLookup search, FoundElf found, String targetPath) {
        this.search = search;
        this.found = found;
        this.hasCode = found.hasCode();
        isGo = found.elf().hasSection(".go.buildinfo") || found.elf().hasSection(".gopclntab");
        symbols = new SymbolTableNames(search, found, debugFile);
        sources = List.of(new GoNames(search, found), symbols, new DwarfNames(search, found, debugFile));
        search.use(hasCode ? UsedFile.Role.CODE : UsedFile.Role.DEBUG, targetPath, found);
    }

    @Nullable
    ElfFile code() {
        return hasCode ? found.elf() : null;
    }

    @Nullable
    ElfFile debug() {
        FoundElf file = debugFile.get();
        if (file != null && (file.hasDwarf() || file.elf().hasSection(".debug_frame"))) {
            return file.elf();
        }
        return found.elf().hasSection(".debug_frame") ? found.elf() : null;
    }

    /** The most that any source says. The later ones say more, and spare reading the others. */
    Binary.Names names() {
        Binary.Names most = Binary.Names.NONE;
        for (int at = sources.size() - 1; at >= 0 && most != Binary.Names.DEBUG_INFO; at--) {
            Binary.Names own = sources.get(at).names();
            most = own.compareTo(most) > 0 ? own : most;
        }
        return most;
    }

    @Nullable
    Symbol symbolAt(long address) {
        for (NameSource source : sources) {
            Symbol symbol = source.symbolAt(address);
            if (symbol != null) {
                return symbol;
            }
        }
        return null;
    }

    /** -1 if no symbol has that name. */
    long valueOf(String name) {
        return symbols.valueOf(name);
    }

    List<Symbol> functions() {
        return symbols.functions();
    }

    /** See {@link SymbolTable#namesAt}. */
    List<String> namesAt(long start) {
        return symbols.namesAt(start);
    }

    /** See {@link SymbolTable#fileOf}. */
    @Nullable
    String fileOf(Symbol symbol) {
        return symbols.fileOf(symbol);
    }

    List<SourceFrame> framesAt(long address, boolean lines) {
        for (NameSource source : sources) {
            List<SourceFrame> frames = source.framesAt(address, lines);
            if (!frames.isEmpty()) {
                return frames;
            }
        }
        return List.of();
    }

    private @Nullable FoundElf findDebugFile() {
        return found.hasDwarf() ? found : new DebugSearch(search, found).find();
    }
}
