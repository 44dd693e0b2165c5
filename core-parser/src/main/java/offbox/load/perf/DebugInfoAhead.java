package offbox.load.perf;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import offbox.binaries.RecordedBinary;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.sources.SymbolOptions;
import offbox.symbols.ResolvedBinary;
import org.jspecify.annotations.Nullable;

/**
 * Inflates compressed DWARF while stacks are still being unwound. A section is one stream that no second core can help
 * with, and that of a large library takes over a second, for which all naming would wait.
 */
final class DebugInfoAhead implements Runnable, AutoCloseable {
    /** Even without lines, the line tables name the files that tell static functions of one name apart. */
    private static final List<String> SECTIONS =
            List.of(".debug_info", ".debug_abbrev", ".debug_str", ".debug_rnglists", ".debug_line");

    private final Queue<ResolvedBinary> waiting = new ArrayDeque<>();
    private boolean wanted;
    private boolean held;
    private boolean running;

    /** @param held it reads nothing until {@link #release} */
    DebugInfoAhead(LoadOptions options, boolean held) {
        this.held = held;
        SymbolOptions symbols = options.symbols();
        // A binary may turn out to be in no stack, and then nothing must have been fetched or packed for it.
        wanted = options.detail().includes(LoadOptions.Detail.INLINED_FUNCTIONS)
                && symbols.debuginfod().isEmpty()
                && symbols.target() == null
                && symbols.observer() == null;
    }

    /** Returns the binary at once. */
    synchronized ResolvedBinary prepare(ResolvedBinary binary) {
        RecordedBinary.Kind kind = binary.recorded().kind();
        if (wanted && (kind == RecordedBinary.Kind.USER || kind == RecordedBinary.Kind.KERNEL)) {
            waiting.add(binary);
            start();
        }
        return binary;
    }

    synchronized void release() {
        held = false;
        start();
    }

    private synchronized void start() {
        if (!running && !held && !waiting.isEmpty()) {
            running = true;
            Workers.start(this);
        }
    }

    @Override
    public void run() {
        for (ResolvedBinary binary = next(); binary != null; binary = next()) {
            try {
                ElfFile debug = binary.debug();
                for (int section = 0; debug != null && section < SECTIONS.size() && isWanted(); section++) {
                    debug.sectionData(SECTIONS.get(section));
                }
            } catch (MalformedException | CancellationException | OutOfMemoryError e) {
                // Naming meets the same trouble, and deals with it.
            }
        }
    }

    @Override
    public synchronized void close() {
        wanted = false;
        waiting.clear();
    }

    private synchronized boolean isWanted() {
        return wanted;
    }

    private synchronized @Nullable ResolvedBinary next() {
        running = !waiting.isEmpty();
        return waiting.poll();
    }
}
