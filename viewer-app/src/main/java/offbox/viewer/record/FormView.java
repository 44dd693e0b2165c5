package offbox.viewer.record;

import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.viewer.record.RecordForm.Kind;
import offbox.viewer.record.RecordForm.Place;
import offbox.viewer.record.RecordForm.Subject;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Segmented;
import org.kordamp.ikonli.feather.Feather;

/** The fields of the Record page. Enter in any of them starts the recording. */
final class FormView extends VBox {
    private final Runnable onEnter;

    FormView(RecordForm form, Runnable onEnter) {
        super(Spacing.L);
        this.onEnter = onEnter;
        TextField host = field("Host", form.host, "board, me@10.0.0.7 or -p 2222 board");
        TextField command = field("Command", form.command, "./server --port 8080");
        TextField pid = field("Process id", form.pid, "4211");
        TextField frequency = field("Samples a second", form.frequency, "");
        TextField folder = field("Folder", form.folder, "");
        host.getStyleClass().add("mono");
        command.getStyleClass().add("mono");
        Label description = Labels.wrapping("", "muted", "small-text");
        getChildren()
                .addAll(
                        section(
                                "Where",
                                new Segmented<>("Where to record", form.place)
                                        .option(Place.HERE, "This machine")
                                        .option(Place.SSH, "Over ssh"),
                                host),
                        section(
                                "What",
                                new Segmented<>("What to record", form.subject)
                                        .option(Subject.COMMAND, "A command")
                                        .option(Subject.PROCESS, "A running process"),
                                command,
                                pid),
                        section(
                                "Measure",
                                new Segmented<>("What to measure", form.kind)
                                        .option(Kind.CPU, "CPU time")
                                        .option(Kind.SYSCALLS, "System calls")
                                        .option(Kind.WAITING, "Waiting"),
                                description),
                        row(
                                titled(field("Seconds", form.duration, "until Stop")),
                                titled(frequency),
                                titled(field("Stack bytes", form.stackBytes, ""))),
                        titled(field("perf program", form.perf, "perf")),
                        section(
                                "Save in",
                                row(folder, Buttons.icon(Feather.FOLDER, "Choose a folder", () -> choose(form)))));
        Runnable adapt = () -> {
            Labels.show(host, form.place.get() == Place.SSH);
            Labels.show(command, form.subject.get() == Subject.COMMAND);
            Labels.show(pid, form.subject.get() == Subject.PROCESS);
            frequency.setDisable(form.kind.get() == Kind.SYSCALLS);
            description.setText(form.kind.get().description);
        };
        form.onChange(adapt);
        adapt.run();
    }

    private void choose(RecordForm form) {
        FileDialogs.folder(this, "Save recordings in").ifPresent(chosen -> form.folder.set(chosen.toString()));
    }

    private TextField field(String name, StringProperty value, String example) {
        TextField field = new TextField();
        field.textProperty().bindBidirectional(value);
        field.setAccessibleText(name);
        field.setPromptText(example);
        field.setOnAction(event -> onEnter.run());
        HBox.setHgrow(field, Priority.ALWAYS);
        return field;
    }

    private static Node titled(TextField field) {
        return section(field.getAccessibleText(), field);
    }

    private static Node section(String title, Node... content) {
        VBox section = new VBox(Spacing.XS, Labels.of(title, "section-title"));
        section.getChildren().addAll(content);
        HBox.setHgrow(section, Priority.ALWAYS);
        return section;
    }

    private static Node row(Node... content) {
        HBox row = new HBox(Spacing.S, content);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }
}
