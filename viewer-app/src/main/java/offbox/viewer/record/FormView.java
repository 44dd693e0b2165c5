package offbox.viewer.record;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.collect.RecordEvents.StackMode;
import offbox.viewer.record.RecordForm.Place;
import offbox.viewer.record.RecordForm.Subject;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Segmented;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The fields of the Record page. Enter in any of them starts the recording. */
final class FormView extends VBox {
    private final Runnable onEnter;

    FormView(RecordForm form, Runnable onEnter) {
        super(Spacing.M);
        this.onEnter = onEnter;
        TextField host = code("Host", form.host, "board, me@10.0.0.7 or -p 2222 board");
        TextField password =
                wire(new PasswordField(), "Password for sudo", form.password, "Password, if sudo wants one");
        TextField command = code("Command", form.command, "./server --port 8080");
        TextField workingFolder = field("Working folder", form.workingFolder, "Working folder, if not the current one");
        TextField pids = field("Process id", form.pids, "4211, 4230; their children count too");
        TextField frequency = field("Samples a second", form.frequency, "");
        TextField stackBytes = field("Stack bytes", form.stackBytes, "automatic");
        Label description = Labels.wrapping("", "muted", "small-text");
        VBox more = new VBox(
                Spacing.M,
                titled(code("Other events", form.events, "cycles cache-misses")),
                section(
                        "Stacks",
                        new Segmented<>("How to take stacks", form.stacks)
                                .option(StackMode.AUTO, "Auto")
                                .option(StackMode.DWARF, "DWARF")
                                .option(StackMode.FP, "Frame pointers")
                                .option(StackMode.LBR, "LBR")),
                row(titled(frequency), titled(stackBytes)),
                check("Prepare Go, Java, Node and Python", form.prepareRuntimes),
                titled(field("perf program", form.perf, "perf")));
        BooleanProperty showsMore = new SimpleBooleanProperty(form.hasUnusualOptions());
        Button disclose = Buttons.quiet("More options", null, () -> showsMore.set(!showsMore.get()));
        getChildren()
                .addAll(
                        section(
                                "Where",
                                row(
                                        new Segmented<>("Where to record", form.place)
                                                .option(Place.HERE, "This machine")
                                                .option(Place.SSH, "Over ssh"),
                                        check("With sudo", form.sudo)),
                                host,
                                password),
                        section(
                                "What",
                                new Segmented<>("What to record", form.subject)
                                        .option(Subject.COMMAND, "A command")
                                        .option(Subject.PROCESS, "Processes")
                                        .option(Subject.MACHINE, "Whole machine"),
                                command,
                                workingFolder,
                                pids),
                        section(
                                "Measure",
                                new HBox(
                                        Spacing.L,
                                        check("CPU time", form.cpu),
                                        check("System calls", form.syscalls),
                                        check("Waits", form.waits)),
                                description),
                        row(
                                titled(code("Functions to time", form.functions, "handle_request")),
                                titled(narrow(field("Seconds", form.duration, "until Stop")))),
                        section(
                                "Save in",
                                row(
                                        field("Folder", form.folder, ""),
                                        Buttons.icon(Feather.FOLDER, "Choose a folder", () -> choose(form)))),
                        disclose,
                        more);
        Runnable adapt = () -> {
            Labels.show(host, form.place.get() == Place.SSH);
            Labels.show(password, form.sudo.get());
            Labels.show(command, form.subject.get() == Subject.COMMAND);
            Labels.show(workingFolder, form.subject.get() == Subject.COMMAND);
            Labels.show(pids, form.subject.get() == Subject.PROCESS);
            Labels.show(more, showsMore.get());
            disclose.setGraphic(new FontIcon(showsMore.get() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT));
            frequency.setDisable(!form.cpu.get() && form.events.get().isBlank());
            stackBytes.setDisable(!form.copiesStacks());
            description.setText(
                    form.syscalls.get() || form.waits.get()
                            ? "All three together tell why a program is slow. System calls and waits usually need sudo."
                            : "Add system calls and waits to see why a program is slow when it is not computing.");
        };
        form.onChange(adapt);
        showsMore.addListener((property, old, shown) -> adapt.run());
        adapt.run();
    }

    private void choose(RecordForm form) {
        FileDialogs.folder(this, "Save recordings in").ifPresent(chosen -> form.folder.set(chosen.toString()));
    }

    private TextField field(String name, StringProperty value, String example) {
        return wire(new TextField(), name, value, example);
    }

    private TextField code(String name, StringProperty value, String example) {
        TextField field = field(name, value, example);
        field.getStyleClass().add("mono");
        return field;
    }

    private TextField wire(TextField field, String name, StringProperty value, String example) {
        field.textProperty().bindBidirectional(value);
        field.setAccessibleText(name);
        field.setPromptText(example);
        field.setOnAction(event -> onEnter.run());
        HBox.setHgrow(field, Priority.ALWAYS);
        return field;
    }

    private static TextField narrow(TextField field) {
        field.setPrefColumnCount(4);
        return field;
    }

    private static CheckBox check(String text, BooleanProperty selected) {
        CheckBox box = new CheckBox(text);
        box.selectedProperty().bindBidirectional(selected);
        return box;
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
