package offbox.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.terminal.Terminal;
import offbox.load.input.LoadOptions;
import offbox.sources.SymbolOptions;
import org.jspecify.annotations.Nullable;

/** The options that say where binaries and symbols are and how to load, plain or for one side of a comparison. */
public final class SymbolFlags {
    static final Path STANDARD_INPUT = Path.of("-");

    /** What help and the man page say in place of listing the options of {@link #side}. */
    public static final String SIDES =
            "Each has forms such as --before-archive and --after-sysroot, for one of two recordings alone.";

    private static final List<String> ARCHIVE_ENDINGS = List.of(".tar.bz2", ".tar.gz", ".tar.xz", ".tar.zst", ".tar");

    private final @Nullable SymbolFlags plain;
    private final Option archives;
    private final Option symbols;
    private final Option sysroot;
    private final Option kallsyms;
    private final Option vmlinux;
    private final Option noHost;
    private final Option debuginfod;
    private final Option noRepair;

    public SymbolFlags(Options options) {
        this(options, "--", null);
    }

    private SymbolFlags(Options options, String prefix, @Nullable SymbolFlags plain) {
        this.plain = plain;
        int first = options.declared.size();
        archives = options.path(
                        prefix + "archive",
                        "FILE",
                        "A tarball made by perf archive. One that lies beside the recording is found by itself.")
                .repeatable();
        symbols = options.path(
                        prefix + "symbols", "PATH", "A binary, debug file or JIT map, or a folder to search for them.")
                .repeatable();
        sysroot = options.path(prefix + "sysroot", "DIR", "The root folder of the machine that recorded.")
                .alias(prefix + "symfs")
                .alias(prefix + "rootfs");
        kallsyms = options.path(prefix + "kallsyms", "FILE", "That machine's /proc/kallsyms.");
        vmlinux = options.path(prefix + "vmlinux", "FILE", "That machine's kernel image.");
        noHost = options.flag(prefix + "no-host", "Use no file of this machine.");
        debuginfod = options.text(prefix + "debuginfod", "URL", "Ask this server, besides those in DEBUGINFOD_URLS.")
                .repeatable();
        noRepair =
                options.flag(prefix + "no-repair", "Do not repair stacks that were cut or cross code without tables.");
        options.fileSince(first, plain == null ? Option.Section.SYMBOLS : Option.Section.ONE_SIDE);
    }

    /** Declares --before-archive and the like for the side "before". They add to these flags, or take their place. */
    public SymbolFlags side(Options options, String side) {
        int first = options.declared.size();
        SymbolFlags flags = new SymbolFlags(options, "--" + side + "-", this);
        for (Option option : options.declared.subList(first, options.declared.size())) {
            option.description =
                    "As --" + option.name().substring(side.length() + 3) + ", for the recording " + side + " alone.";
        }
        return flags;
    }

    public SymbolOptions symbols(Terminal terminal) {
        SymbolOptions shared = plain == null ? SymbolOptions.DEFAULT : plain.symbols(terminal);
        List<String> servers = joined(debuginfod.texts(), shared.debuginfod());
        String fromEnvironment = plain == null ? terminal.environment().getOrDefault("DEBUGINFOD_URLS", "") : "";
        for (StringTokenizer urls = new StringTokenizer(fromEnvironment); urls.hasMoreTokens(); ) {
            servers.add(urls.nextToken());
        }
        return new SymbolOptions(
                joined(symbols.paths(), shared.symbols()),
                sysroot.isSet() ? sysroot.path() : shared.sysroot(),
                joined(archives.paths(), shared.archives()),
                kallsyms.isSet() ? kallsyms.path() : shared.kallsyms(),
                vmlinux.isSet() ? vmlinux.path() : shared.vmlinux(),
                noHost.isSet() || shared.noHost(),
                servers);
    }

    public LoadOptions loadOptions(Terminal terminal, LoadOptions.Detail detail) {
        boolean repair = !noRepair.isSet() && (plain == null || !plain.noRepair.isSet());
        return LoadOptions.of(symbols(terminal)).withDetail(detail).withRepair(repair);
    }

    /** The files that an output must not replace when this recording is read. */
    public List<Path> inputs(Path recording) {
        List<Path> inputs = plain == null ? new ArrayList<>(List.of(recording)) : plain.inputs(recording);
        if (recording.equals(STANDARD_INPUT)) {
            // Where it exists, this leads to the file that the shell redirected.
            inputs.add(Path.of("/dev/stdin"));
        }
        for (String ending : ARCHIVE_ENDINGS) {
            inputs.add(Path.of(recording + ending));
        }
        for (Option option : List.of(archives, symbols, kallsyms, vmlinux)) {
            for (Path path : option.paths()) {
                if (!path.toFile().isDirectory()) {
                    inputs.add(path);
                }
            }
        }
        return inputs;
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
