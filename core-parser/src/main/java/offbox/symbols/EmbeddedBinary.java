package offbox.symbols;

import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.elf.Symbol;
import offbox.perfdata.simpleperf.EmbeddedFile;
import offbox.perfdata.simpleperf.EmbeddedSymbols;
import offbox.symbols.listing.Kallsyms;
import org.jspecify.annotations.Nullable;

/** A binary whose functions the recording names itself, as simpleperf's do. Files that were found add lines and code. */
final class EmbeddedBinary extends ResolvedBinary {
    private final ResolvedBinary found;
    private final LongUnaryOperator addresses;
    private final LongFunction<@Nullable Symbol> symbols;

    private EmbeddedBinary(ResolvedBinary found, LongUnaryOperator addresses, LongFunction<@Nullable Symbol> symbols) {
        super(found.search);
        this.found = found;
        this.addresses = addresses;
        this.symbols = symbols;
    }

    /** The same binary if the recording says nothing of it. */
    static ResolvedBinary around(
            ResolvedBinary found, EmbeddedSymbols embedded, Supplier<Kallsyms.@Nullable Table> kallsyms) {
        RecordedBinary recorded = found.recorded();
        if (recorded.path().equals(EmbeddedSymbols.JIT_CACHE)) {
            return new EmbeddedBinary(found, offset -> offset, embedded::jitSymbolAt);
        }
        EmbeddedFile file = embedded.file(recorded.path());
        if (recorded.kind() == RecordedBinary.Kind.KERNEL || recorded.kind() == RecordedBinary.Kind.MODULE) {
            return inKernel(
                    found,
                    recorded.kind() == RecordedBinary.Kind.MODULE ? file : null,
                    embedded.kernel(),
                    kallsyms.get());
        }
        return file == null || !file.hasSymbols() || !recorded.kind().locatedByFileOffset()
                ? found
                : new EmbeddedBinary(found, offset -> file.addressOf(offset, recorded.fileOffset()), file::symbolAt);
    }

    private static ResolvedBinary inKernel(
            ResolvedBinary found,
            @Nullable EmbeddedFile module,
            @Nullable EmbeddedFile kernel,
            Kallsyms.@Nullable Table kallsyms) {
        if (kallsyms == null && (kernel == null || !kernel.hasSymbols()) && (module == null || !module.hasSymbols())) {
            return found;
        }
        return new EmbeddedBinary(found, address -> address, address -> {
            Symbol symbol = kernel == null ? null : kernel.symbolAt(address);
            symbol = symbol == null && kallsyms != null ? kallsyms.at(address) : symbol;
            if (symbol != null || module == null) {
                return symbol;
            }
            long inFile = module.addressOf(address - found.recorded().start(), 0);
            Symbol own = module.symbolAt(inFile);
            return own == null ? null : own.movedBy(address - inFile);
        });
    }

    @Override
    public Binary.Status status() {
        return Binary.Status.FOUND;
    }

    @Override
    public long address(long located) {
        return found.status().usable() ? found.address(located) : addresses.applyAsLong(located);
    }

    @Override
    public long elfAddress(long address) {
        return found.elfAddress(address);
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        Symbol symbol = symbols.apply(address);
        return symbol != null ? symbol : found.symbolAt(address);
    }

    @Override
    @Nullable
    ElfBinary elf() {
        return found.elf();
    }

    @Override
    boolean hasDwarfFor(long address) {
        return found.hasDwarfFor(address);
    }

    @Override
    Binary.Names names() {
        return found.names() == Binary.Names.DEBUG_INFO ? Binary.Names.DEBUG_INFO : Binary.Names.SYMBOL_TABLE;
    }

    @Override
    @Nullable
    String source() {
        return found.status().usable() ? found.source() : "the recording";
    }
}
