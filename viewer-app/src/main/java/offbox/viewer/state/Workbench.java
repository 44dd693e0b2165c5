package offbox.viewer.state;

import java.nio.file.Path;
import offbox.analysis.query.Query;
import offbox.viewer.settings.Settings;

/** What a page may ask of the window that it is in. */
public interface Workbench {
    /** Opens a file in a new tab, with the symbol sources that it had last time. */
    void open(Path file);

    /** The same, in a given pane and under a query. */
    void open(Path file, PaneId pane, Query query);

    /** A file with the symbol sources that it had last time. */
    RecordingSource sourceOf(Path file);

    /** Shows a page in a new tab. */
    void add(Page page);

    void close(Page page);

    Settings settings();

    /** File > Open. */
    void askToOpen();

    /** File > Compare. */
    void askToCompare();

    /** File > Record. */
    void record();
}
