package offbox.cli;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import offbox.bytes.OutputFile;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.Failures;
import offbox.diagnostics.InputException;
import offbox.load.input.LoadOptions;
import offbox.viewer.shell.WindowLauncher;
import offbox.viewer.shell.WindowRequest;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.theme.Theme;
import org.jspecify.annotations.Nullable;

/** Opens the window. */
final class WindowCommand extends Command {
    private static final int SMALLEST = 320;
    private static final int LARGEST = 8192;

    private final Option file = options.file(
                    "FILE", RecordingArgument.DESCRIPTION + " The default is ./perf.data, or else the start page.")
            .optional();
    private final Option secondFile = options.file(
                    "FILE2", "A later recording, to compare with the first. Either may be a folder of runs.")
            .optional();

    private final ViewFlags view = new ViewFlags(options);
    private final Option theme = options.choice("--theme", Theme.values(), "The colours of the window.");
    private final Option size = options.text("--size", "WxH", "The size of the window in pixels, such as 1280x720.");
    private final Option screenshot =
            options.path("--screenshot", "PNG", "Save a picture of the window once it has loaded, and exit.");
    private final Option sourceFolders = options.path("--source", "DIR", "A folder to search for source files.")
            .repeatable();
    private final Option beforeSources = options.path("--before-source", "DIR", "As --source, for FILE alone.")
            .repeatable();
    private final Option afterSources = options.path("--after-source", "DIR", "As --source, for FILE2 alone.")
            .repeatable();
    private final SymbolFlags symbols = new SymbolFlags(options);
    private final SymbolFlags before = symbols.side(options, "before");
    private final SymbolFlags after = symbols.side(options, "after");
    private final QueryFlags queryFlags = new QueryFlags(options);

    WindowCommand() {
        super(
                "Open a recording in the window, or two to compare them.",
                "perf.data",
                "before.data after.data",
                "perf.data --view tree --comm worker --screenshot tree.png");
    }

    @Override
    int run(Terminal terminal) {
        WindowRequest request = new WindowRequest(
                sources(terminal),
                view.firstView(queryFlags.query()),
                ViewFlags::read,
                theme.isSet() ? theme.choice(Theme.LIGHT) : null,
                size(),
                screenshot.path(),
                symbols.symbols(terminal).debuginfod(),
                terminal.debug());
        for (RecordingSource source : request.sources()) {
            if (!source.isStandardInput() && Files.notExists(source.file())) {
                throw InputException.unreadable(
                        source.file(), new NoSuchFileException(source.file().toString()));
            }
            if (screenshot.isSet()) {
                OutputFile.check(screenshot.requiredPath(), symbols.inputs(source.file()));
            }
        }
        WindowLauncher.run(request, failure -> {
            terminal.note(Failures.explain(failure));
            if (request.debug()) {
                failure.printStackTrace(terminal.err());
            }
        });
        return OK;
    }

    private List<RecordingSource> sources(Terminal terminal) {
        if (secondFile.isSet()) {
            return List.of(
                    source(file.requiredPath(), before, beforeSources, terminal),
                    source(secondFile.requiredPath(), after, afterSources, terminal));
        }
        Path path = file.isSet() ? file.requiredPath() : Path.of("perf.data");
        return file.isSet() || Files.exists(path) ? List.of(source(path, symbols, beforeSources, terminal)) : List.of();
    }

    private RecordingSource source(Path path, SymbolFlags flags, Option ownSources, Terminal terminal) {
        List<Path> folders = Stream.concat(ownSources.paths().stream(), sourceFolders.paths().stream())
                .toList();
        return new RecordingSource(path, flags.loadOptions(terminal, LoadOptions.Detail.SOURCE_LINES), folders);
    }

    private WindowRequest.@Nullable Size size() {
        if (!size.isSet()) {
            return null;
        }
        String text = size.text("");
        int x = text.indexOf('x');
        if (x < 0) {
            throw size.invalid(text, "a width and a height, such as 1280x720");
        }
        return new WindowRequest.Size(
                size.integerOf(text.substring(0, x), SMALLEST, LARGEST),
                size.integerOf(text.substring(x + 1), SMALLEST, LARGEST));
    }
}
