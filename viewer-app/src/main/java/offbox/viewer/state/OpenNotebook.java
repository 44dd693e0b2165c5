package offbox.viewer.state;

import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.TimeRange;
import offbox.profile.Notebook;
import offbox.viewer.widgets.Prompt;

/** The views and notes of an open recording, and what the user can do with them. */
public final class OpenNotebook {
    private final RecordingState state;
    private final ObjectProperty<Notebook> content = new SimpleObjectProperty<>(Notebook.EMPTY);
    private Consumer<Notebook.View> opener = view -> {};

    OpenNotebook(RecordingState state) {
        this.state = state;
    }

    public ObjectProperty<Notebook> contentProperty() {
        return content;
    }

    public Notebook content() {
        return content.get();
    }

    /** The notes on one function. */
    public List<Notebook.Note> notesOn(int function) {
        String name = state.functions().ref(function).text();
        return content().notes().stream()
                .filter(note -> name.equals(note.function()))
                .toList();
    }

    public void noteOnFunction(Node owner, int function) {
        edit(owner, new Notebook.Note("", state.functions().ref(function).text(), 0, 0));
    }

    /** On the time filter, or else on all of the recording. */
    public void noteOnTime(Node owner) {
        TimeRange time = state.query().filter().time();
        long from = Math.max(0, time.fromNanos());
        long length = state.profile().endNanos() - state.profile().startNanos();
        edit(owner, new Notebook.Note("", null, from, Math.max(from, Math.min(length + 1, time.toNanos()))));
    }

    public void edit(Node owner, Notebook.Note note) {
        Prompt.ask(
                owner,
                "Note on " + note.subject(),
                "It shows in the Overview, and goes into saved profiles and web pages.",
                note.text(),
                "Save",
                text -> content.set(content().replacing(note, text)));
    }

    public void remove(Notebook.Note note) {
        content.set(content().replacing(note, ""));
    }

    /** Goes to what a note is about. */
    public void open(Notebook.Note note) {
        String function = note.function();
        if (function == null) {
            state.update(query -> query.withTime(new TimeRange(note.fromNanos(), note.toNanos())));
        } else {
            state.select(Selection.ofFunction(state.functions().find(FunctionRef.parse(function))));
        }
        state.show(PaneId.FLAME);
    }

    public void open(Notebook.View view) {
        opener.accept(view);
    }

    public void onOpenRequest(Consumer<Notebook.View> opener) {
        this.opener = opener;
    }
}
