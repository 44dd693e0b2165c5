package offbox.viewer.overview;

import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.profile.Notebook;
import offbox.viewer.state.OpenNotebook;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The named views and the notes, each with a way to what it is about. */
final class NotebookPanel extends VBox {
    private static final int LONGEST_SUBJECT = 48;

    private final OpenNotebook notebook;

    NotebookPanel(OpenNotebook notebook) {
        this.notebook = notebook;
        getStyleClass().addAll("panel", "notebook");
    }

    void refresh() {
        Notebook content = notebook.content();
        Labels.show(this, !content.isEmpty());
        getChildren().setAll(Labels.of("Notes and views", "strong"));
        for (Notebook.Note note : content.notes()) {
            addRow(
                    Feather.MESSAGE_SQUARE,
                    Buttons.link(note.subject(), () -> notebook.open(note)),
                    note.text(),
                    Buttons.icon(
                            Feather.EDIT_2, "Change the note on " + note.subject(), () -> notebook.edit(this, note)),
                    Buttons.icon(Feather.TRASH_2, "Delete the note on " + note.subject(), () -> notebook.remove(note)));
        }
        for (Notebook.View view : content.views()) {
            addRow(
                    Feather.BOOKMARK,
                    Buttons.link(view.name(), () -> notebook.open(view)),
                    "",
                    Buttons.icon(
                            Feather.TRASH_2,
                            "Delete the view " + view.name(),
                            () -> notebook.contentProperty()
                                    .set(notebook.content().without(view))));
        }
    }

    private void addRow(Feather icon, Hyperlink link, String text, Node... actions) {
        link.setMnemonicParsing(false);
        link.setMinWidth(USE_PREF_SIZE);
        link.setText(
                link.getText().length() > LONGEST_SUBJECT
                        ? link.getText().substring(0, LONGEST_SUBJECT) + "…"
                        : link.getText());
        Label label = Labels.wrapping(text);
        label.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(label, Priority.ALWAYS);
        HBox row = new HBox(Spacing.S, new FontIcon(icon), link, label);
        row.getChildren().addAll(actions);
        row.setAlignment(Pos.CENTER_LEFT);
        getChildren().add(row);
    }
}
