package offbox.viewer.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.export.Escape;
import offbox.sources.SymbolOptions;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import org.jspecify.annotations.Nullable;

/** Spells the present view as the command that opens it again. */
final class CommandLines {
    private CommandLines() {}

    static String of(RecordingState state, PaneId pane) {
        RecordingSource source = state.source();
        SymbolOptions symbols = source.symbols();
        List<String> words = new ArrayList<>(List.of("offbox"));
        words.add(
                source.isStandardInput()
                        ? "-"
                        : source.file().toAbsolutePath().normalize().toString());
        symbols.archives().forEach(archive -> add(words, "--archive", archive));
        symbols.symbols().forEach(path -> add(words, "--symbols", path));
        add(words, "--sysroot", symbols.sysroot());
        add(words, "--kallsyms", symbols.kallsyms());
        add(words, "--vmlinux", symbols.vmlinux());
        symbols.debuginfod().forEach(server -> words.addAll(List.of("--debuginfod", server)));
        source.sourceFolders().forEach(folder -> add(words, "--source", folder));
        if (symbols.noHost()) {
            words.add("--no-host");
        }
        if (!source.options().repair()) {
            words.add("--no-repair");
        }
        words.addAll(FirstView.of(state, pane).arguments());
        return Escape.command(words);
    }

    private static void add(List<String> words, String flag, @Nullable Path path) {
        if (path != null) {
            words.addAll(List.of(flag, path.toAbsolutePath().normalize().toString()));
        }
    }
}
