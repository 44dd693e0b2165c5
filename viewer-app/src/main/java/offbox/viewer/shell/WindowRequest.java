package offbox.viewer.shell;

import java.nio.file.Path;
import java.util.List;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.theme.Theme;
import org.jspecify.annotations.Nullable;

/**
 * What the command line asks the window to show.
 *
 * @param sources none for the start page, one to open it, two to compare them
 * @param theme null, like the size, for what was used last
 * @param screenshot where to save a picture of the window once it has loaded, before it closes
 * @param servers the debuginfod servers for files that are opened later
 * @param debug print the stack traces of faults
 */
public record WindowRequest(
        List<RecordingSource> sources,
        FirstView view,
        FirstView.Parser viewParser,
        @Nullable Theme theme,
        @Nullable Size size,
        @Nullable Path screenshot,
        List<String> servers,
        boolean debug) {

    public record Size(int width, int height) {}
}
