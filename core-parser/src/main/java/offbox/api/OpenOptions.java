package offbox.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.load.input.LoadOptions;
import offbox.sources.SymbolOptions;
import org.jspecify.annotations.Nullable;

/** Where binaries and symbols are, and how to load. Each method returns a copy, and matches a command-line option. */
public final class OpenOptions {
    private final List<Path> symbols = new ArrayList<>();
    private final List<Path> archives = new ArrayList<>();
    private final List<String> servers = new ArrayList<>();
    private @Nullable Path sysroot;
    private @Nullable Path kallsyms;
    private @Nullable Path vmlinux;
    private boolean noHost;
    private boolean noRepair;

    private OpenOptions() {}

    /** An archive beside the recording, then this machine. Never the network: DEBUGINFOD_URLS is not read. */
    public static OpenOptions defaults() {
        return new OpenOptions();
    }

    /** Adds a tarball made by perf archive or offbox pack. */
    public OpenOptions withArchive(Path archive) {
        OpenOptions copy = copy();
        copy.archives.add(archive);
        return copy;
    }

    /** Adds a binary, debug file or JIT map, or a folder to search for them. */
    public OpenOptions withSymbols(Path fileOrFolder) {
        OpenOptions copy = copy();
        copy.symbols.add(fileOrFolder);
        return copy;
    }

    /** Sets the root folder of the machine that recorded, which rules this machine out. */
    public OpenOptions withSysroot(Path folder) {
        OpenOptions copy = copy();
        copy.sysroot = folder;
        return copy;
    }

    /** Sets the copy of that machine's /proc/kallsyms. */
    public OpenOptions withKallsyms(Path file) {
        OpenOptions copy = copy();
        copy.kallsyms = file;
        return copy;
    }

    /** Sets that machine's kernel image. */
    public OpenOptions withVmlinux(Path file) {
        OpenOptions copy = copy();
        copy.vmlinux = file;
        return copy;
    }

    /** Adds a debuginfod server to ask. */
    public OpenOptions withDebuginfod(String url) {
        OpenOptions copy = copy();
        copy.servers.add(url);
        return copy;
    }

    /** Uses no file of this machine. */
    public OpenOptions withoutHost() {
        OpenOptions copy = copy();
        copy.noHost = true;
        return copy;
    }

    /** Leaves cut stacks as they are. */
    public OpenOptions withoutRepair() {
        OpenOptions copy = copy();
        copy.noRepair = true;
        return copy;
    }

    LoadOptions forLoader() {
        return LoadOptions.of(new SymbolOptions(symbols, sysroot, archives, kallsyms, vmlinux, noHost, servers))
                .withRepair(!noRepair);
    }

    private OpenOptions copy() {
        OpenOptions copy = new OpenOptions();
        copy.symbols.addAll(symbols);
        copy.archives.addAll(archives);
        copy.servers.addAll(servers);
        copy.sysroot = sysroot;
        copy.kallsyms = kallsyms;
        copy.vmlinux = vmlinux;
        copy.noHost = noHost;
        copy.noRepair = noRepair;
        return copy;
    }
}
