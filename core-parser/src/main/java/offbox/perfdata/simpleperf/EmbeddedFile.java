package offbox.perfdata.simpleperf;

import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** The functions of one file that samples fell into, as simpleperf found them on the device. */
public final class EmbeddedFile {
    /** Older recordings do not say where the code lies in the file. */
    public static final long UNKNOWN_OFFSET = -1;

    static final int KERNEL = 0;
    static final int MODULE = 1;
    static final int ELF = 2;
    static final int DEX = 3;
    static final int SYMBOL_MAP = 4;

    final String path;
    final int type;
    private final long codeAddress;
    private final long codeOffset;
    private final NavigableMap<Long, Symbol> symbols = new ConcurrentSkipListMap<>(Long::compareUnsigned);

    /** The code's lowest address, and where that lies in the file or, for a module, in its memory. */
    EmbeddedFile(String path, int type, long codeAddress, long codeOffset) {
        this.path = path;
        this.type = type;
        this.codeAddress = codeAddress;
        this.codeOffset = codeOffset;
    }

    /** The kernel's table has its modules' functions as "name [module]". */
    void add(Symbol symbol) {
        int module = type == KERNEL ? symbol.name().indexOf(" [") : -1;
        if (!symbol.name().isEmpty()) {
            symbols.put(
                    symbol.start(),
                    module < 0
                            ? symbol
                            : new Symbol(symbol.name().substring(0, module), symbol.start(), symbol.size()));
        }
    }

    public boolean hasSymbols() {
        return !symbols.isEmpty();
    }

    /** The address that its symbols give to an offset in the file, which was mapped from {@code mappedOffset} on. */
    public long addressOf(long offset, long mappedOffset) {
        if (type != ELF && type != MODULE) {
            return offset;
        }
        return offset - (codeOffset == UNKNOWN_OFFSET ? mappedOffset : codeOffset) + codeAddress;
    }

    public @Nullable Symbol symbolAt(long address) {
        Map.Entry<Long, Symbol> below = symbols.floorEntry(address);
        Symbol symbol = below == null ? null : below.getValue();
        return symbol != null && Long.compareUnsigned(address - symbol.start(), symbol.size()) < 0 ? symbol : null;
    }
}
