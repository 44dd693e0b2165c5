package offbox.viewer.symbols;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import offbox.sources.Archives;
import offbox.sources.Cache;
import offbox.sources.SymbolOptions;
import org.jspecify.annotations.Nullable;

/** One of the places that the user has named to look in. */
record GivenSource(Kind kind, Path path) {
    enum Kind {
        ARCHIVE,
        SYSROOT,
        SYMBOLS,
        KALLSYMS,
        VMLINUX
    }

    /** In the order in which they are asked. */
    static List<GivenSource> of(SymbolOptions options) {
        List<GivenSource> all = new ArrayList<>();
        options.symbols().forEach(path -> all.add(new GivenSource(Kind.SYMBOLS, path)));
        Optional.ofNullable(options.sysroot()).ifPresent(path -> all.add(new GivenSource(Kind.SYSROOT, path)));
        options.archives().forEach(path -> all.add(new GivenSource(Kind.ARCHIVE, path)));
        Optional.ofNullable(options.kallsyms()).ifPresent(path -> all.add(new GivenSource(Kind.KALLSYMS, path)));
        Optional.ofNullable(options.vmlinux()).ifPresent(path -> all.add(new GivenSource(Kind.VMLINUX, path)));
        return all;
    }

    /** Tells by content what a dropped file or folder is. It may decompress, so keep it off the UI thread. */
    static GivenSource guess(Path path) {
        if (Files.isDirectory(path.resolve("usr")) || Files.isDirectory(path.resolve("etc"))) {
            return new GivenSource(Kind.SYSROOT, path);
        }
        return new GivenSource(Archives.isArchive(path, Cache.standard()) ? Kind.ARCHIVE : Kind.SYMBOLS, path);
    }

    /** A sysroot takes the place of the one before. */
    SymbolOptions addedTo(SymbolOptions options) {
        List<GivenSource> all = of(removedFrom(options));
        all.add(this);
        return with(options, all, options.debuginfod());
    }

    SymbolOptions removedFrom(SymbolOptions options) {
        List<GivenSource> all = of(options);
        all.remove(this);
        return with(options, all, options.debuginfod());
    }

    /** Its option on the command line, without the dashes. */
    String label() {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    String name() {
        return String.valueOf(Objects.requireNonNullElse(path.getFileName(), path));
    }

    static SymbolOptions withServers(SymbolOptions options, List<String> servers) {
        return with(options, of(options), servers);
    }

    private static SymbolOptions with(SymbolOptions options, List<GivenSource> all, List<String> servers) {
        return new SymbolOptions(
                paths(all, Kind.SYMBOLS),
                last(all, Kind.SYSROOT),
                paths(all, Kind.ARCHIVE),
                last(all, Kind.KALLSYMS),
                last(all, Kind.VMLINUX),
                options.noHost(),
                servers);
    }

    private static List<Path> paths(List<GivenSource> all, Kind kind) {
        return all.stream()
                .filter(source -> source.kind == kind)
                .map(GivenSource::path)
                .toList();
    }

    private static @Nullable Path last(List<GivenSource> all, Kind kind) {
        List<Path> paths = paths(all, kind);
        return paths.isEmpty() ? null : paths.get(paths.size() - 1);
    }
}
