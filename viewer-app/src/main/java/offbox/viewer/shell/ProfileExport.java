package offbox.viewer.shell;

import javafx.scene.Node;
import offbox.analysis.Analysis;
import offbox.export.FoldedWriter;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Exports;

/** The forms in which File > Export writes a profile. */
enum ProfileExport {
    FOLDED("Folded stacks", ".folded");

    private final String title;
    private final String ending;

    ProfileExport(String title, String ending) {
        this.title = title;
        this.ending = ending;
    }

    String title() {
        return title;
    }

    void save(Node owner, RecordingState state) {
        Analysis analysis = state.analysis();
        Exports.bytes(owner, title, state.source().stem() + ending, out -> FoldedWriter.write(analysis, out));
    }
}
