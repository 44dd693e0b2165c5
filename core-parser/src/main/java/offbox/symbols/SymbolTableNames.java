package offbox.symbols;

import java.util.List;
import offbox.binaries.Binary;
import offbox.diagnostics.MalformedException;
import offbox.elf.Symbol;
import offbox.elf.SymbolTable;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.FoundElf;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** The ELF symbol tables of a binary and of its debug file. */
final class SymbolTableNames implements NameSource {
    private final BinaryLookup search;
    private final FoundElf binary;
    private final Lazy<@Nullable FoundElf> debugFile;
    private final Lazy<@Nullable SymbolTable> table = new Lazy<@Nullable SymbolTable>(this::read);

    SymbolTableNames(BinaryLookup search, FoundElf binary, Lazy<@Nullable FoundElf> debugFile) {
        this.search = search;
        this.binary = binary;
        this.debugFile = debugFile;
    }

    @Override
    public Binary.Names names() {
        SymbolTable symbols = table.get();
        if (symbols == null || symbols.isEmpty()) {
            return Binary.Names.NONE;
        }
        FoundElf debug = debugFile.get();
        boolean unstripped =
                SymbolTable.isUnstripped(binary.elf()) || (debug != null && SymbolTable.isUnstripped(debug.elf()));
        return unstripped ? Binary.Names.SYMBOL_TABLE : Binary.Names.EXPORTED_ONLY;
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        SymbolTable symbols = table.get();
        try {
            return symbols == null ? null : symbols.at(address);
        } catch (MalformedException e) {
            search.damaged(binary.label(), e);
            return null;
        }
    }

    /** -1 if no symbol has that name. */
    long valueOf(String name) {
        SymbolTable symbols = table.get();
        return symbols == null ? -1 : symbols.valueOf(name);
    }

    List<Symbol> functions() {
        SymbolTable symbols = table.get();
        try {
            return symbols == null ? List.of() : symbols.functions();
        } catch (MalformedException e) {
            search.damaged(binary.label(), e);
            return List.of();
        }
    }

    List<String> namesAt(long start) {
        SymbolTable symbols = table.get();
        return symbols == null ? List.of() : symbols.namesAt(start);
    }

    @Nullable
    String fileOf(Symbol symbol) {
        SymbolTable symbols = table.get();
        return symbols == null ? null : symbols.fileOf(symbol);
    }

    private @Nullable SymbolTable read() {
        FoundElf debug = binary.elf().hasSection(".symtab") ? null : debugFile.get();
        if (debug != null) {
            try {
                return SymbolTable.of(binary.elf(), debug.elf());
            } catch (MalformedException e) {
                search.damaged(debug.label(), e);
            }
        }
        try {
            return SymbolTable.of(binary.elf(), null);
        } catch (MalformedException e) {
            search.damaged(binary.label(), e);
            return null;
        }
    }
}
