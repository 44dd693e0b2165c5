package offbox.symbols;

import java.util.List;
import offbox.binaries.Binary;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.info.DebugInfo;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.ElfFile;
import offbox.elf.Symbol;
import offbox.elf.SymbolTable;
import offbox.sources.UsedFile;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.Companions;
import offbox.symbols.search.DebugSearch;
import offbox.symbols.search.FoundElf;
import org.jspecify.annotations.Nullable;

/** The ELF files of one binary, by ELF address. Each part is read when first needed; damage costs only that part. */
final class ElfBinary {
    final FoundElf found;

    private final BinaryLookup search;
    private final boolean hasCode;
    private final Once<@Nullable FoundElf> debugFile = new Once<@Nullable FoundElf>(this::findDebugFile);
    private final Once<@Nullable SymbolTable> symbols = new Once<@Nullable SymbolTable>(this::readSymbols);
    private final Once<@Nullable DebugInfo> dwarf = new Once<@Nullable DebugInfo>(this::openDwarf);

    /** @param targetPath where a sysroot would hold the file */
    ElfBinary(BinaryLookup search, FoundElf found, String targetPath) {
        this.search = search;
        this.found = found;
        this.hasCode = found.hasCode();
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

    Binary.Names names() {
        FoundElf file = debugFile.get();
        if (file != null && file.hasDwarf()) {
            return Binary.Names.DEBUG_INFO;
        }
        SymbolTable table = symbols.get();
        if (table == null || table.isEmpty()) {
            return Binary.Names.NONE;
        }
        boolean unstripped =
                SymbolTable.isUnstripped(found.elf()) || (file != null && SymbolTable.isUnstripped(file.elf()));
        return unstripped ? Binary.Names.SYMBOL_TABLE : Binary.Names.EXPORTED_ONLY;
    }

    @Nullable
    Symbol symbolAt(long address) {
        SymbolTable table = symbols.get();
        try {
            return table == null ? null : table.at(address);
        } catch (MalformedException e) {
            search.damaged(found.label(), e);
            return null;
        }
    }

    /** -1 if no symbol has that name. */
    long valueOf(String name) {
        SymbolTable table = symbols.get();
        return table == null ? -1 : table.valueOf(name);
    }

    List<SourceFrame> framesAt(long address, boolean lines) {
        DebugInfo info = dwarf.get();
        return info == null ? List.of() : info.framesAt(address, lines);
    }

    private @Nullable FoundElf findDebugFile() {
        return found.hasDwarf() ? found : new DebugSearch(search, found).find();
    }

    private @Nullable SymbolTable readSymbols() {
        FoundElf file = found.elf().hasSection(".symtab") ? null : debugFile.get();
        if (file != null) {
            try {
                return SymbolTable.of(found.elf(), file.elf());
            } catch (MalformedException e) {
                search.damaged(file.label(), e);
            }
        }
        try {
            return SymbolTable.of(found.elf(), null);
        } catch (MalformedException e) {
            search.damaged(found.label(), e);
            return null;
        }
    }

    private @Nullable DebugInfo openDwarf() {
        FoundElf file = debugFile.get();
        if (file == null) {
            return null;
        }
        try {
            return DebugInfo.open(file.elf(), new Companions(search, found, file));
        } catch (MalformedException e) {
            search.damaged(file.label(), e);
            return null;
        }
    }
}
