package offbox.perfdata.simpleperf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.bytes.Bytes;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * The symbols that a recording holds itself. The scan adds to them while a preview may read them.
 *
 * <p>Android's runtime describes each few methods that it compiled by a file of their own. All of these are one binary
 * here, {@link #JIT_CACHE}, in which a file's number stands above the bits of an address.
 */
public final class EmbeddedSymbols {
    public static final String JIT_CACHE = "[JIT cache]";

    private static final int ADDRESS_BITS = 48;
    private static final int MOST_JIT_FILES = (1 << 16) - 1;

    private final List<EmbeddedFile> files = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private @Nullable EmbeddedFile kernel;
    private @Nullable Bytes kallsyms;

    synchronized void add(EmbeddedFile file) {
        files.add(file);
        numbers.put(file.path, files.size());
        kernel = file.type == EmbeddedFile.KERNEL ? file : kernel;
    }

    synchronized void setKallsyms(Bytes text) {
        kallsyms = text;
    }

    public synchronized @Nullable EmbeddedFile file(String path) {
        Integer number = numbers.get(path);
        return number == null ? null : files.get(number - 1);
    }

    public synchronized @Nullable EmbeddedFile kernel() {
        return kernel;
    }

    /** The device's /proc/kallsyms, if the recording has all of it. */
    public synchronized @Nullable Bytes kallsyms() {
        return kallsyms;
    }

    /** Whether frames lie in a file although it is not executable: the interpreter's do, in bytecode. */
    public boolean isBytecode(String path) {
        EmbeddedFile file = file(path);
        return file != null && file.type == EmbeddedFile.DEX;
    }

    /** Whether a file is a list of run-time addresses and names, such as perf-PID.map. */
    public boolean isSymbolMap(String path) {
        EmbeddedFile file = file(path);
        return file != null && file.type == EmbeddedFile.SYMBOL_MAP;
    }

    /** Where in {@link #JIT_CACHE} the code lies that a file describes at a run-time address. */
    public synchronized long jitOffset(String path, long address) {
        long number = numbers.getOrDefault(path, 0);
        return number > MOST_JIT_FILES ? address : number << ADDRESS_BITS | address;
    }

    public synchronized @Nullable Symbol jitSymbolAt(long offset) {
        long number = offset >>> ADDRESS_BITS;
        long base = number << ADDRESS_BITS;
        Symbol symbol = number == 0 || number > files.size()
                ? null
                : files.get((int) number - 1).symbolAt(offset - base);
        return symbol == null ? null : symbol.movedBy(base);
    }
}
