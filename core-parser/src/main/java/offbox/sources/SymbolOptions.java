package offbox.sources;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the user says that binaries and symbols are.
 *
 * @param symbols binaries, debug files, JIT maps, or folders to search for them
 * @param noHost use nothing of this machine
 * @param debuginfod the servers to ask; the command line and the window add those of DEBUGINFOD_URLS
 * @param target the recorded machine itself; it is asked after the archives, and rules this machine out
 * @param observer hears, on any thread, of each file that is put to use
 */
public record SymbolOptions(
        List<Path> symbols,
        @Nullable Path sysroot,
        List<Path> archives,
        @Nullable Path kallsyms,
        @Nullable Path vmlinux,
        boolean noHost,
        List<String> debuginfod,
        @Nullable Source target,
        @Nullable Consumer<UsedFile> observer) {

    /** An archive beside the recording, and this machine. */
    public static final SymbolOptions DEFAULT =
            new SymbolOptions(List.of(), null, List.of(), null, null, false, List.of());

    public SymbolOptions {
        symbols = List.copyOf(symbols);
        archives = List.copyOf(archives);
        debuginfod = List.copyOf(debuginfod);
    }

    public SymbolOptions(
            List<Path> symbols,
            @Nullable Path sysroot,
            List<Path> archives,
            @Nullable Path kallsyms,
            @Nullable Path vmlinux,
            boolean noHost,
            List<String> debuginfod) {
        this(symbols, sysroot, archives, kallsyms, vmlinux, noHost, debuginfod, null, null);
    }

    public SymbolOptions withSource(Source machine) {
        return new SymbolOptions(symbols, sysroot, archives, kallsyms, vmlinux, noHost, debuginfod, machine, observer);
    }

    public SymbolOptions withObserver(Consumer<UsedFile> listener) {
        return new SymbolOptions(symbols, sysroot, archives, kallsyms, vmlinux, noHost, debuginfod, target, listener);
    }
}
