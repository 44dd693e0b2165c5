package offbox.viewer.record;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.beans.InvalidationListener;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import offbox.collect.inspect.ProcessListing;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.SshHost;
import offbox.diagnostics.Failures;
import offbox.export.Escape;
import offbox.text.Units;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.kordamp.ikonli.feather.Feather;

/** The processes of the chosen machine. Selecting some enters their ids in the form. */
final class ProcessPicker extends VBox {
    private final RecordForm form;
    private final TextField search = new TextField();
    private final Label placeholder = Labels.wrapping("", "muted");
    private final TableView<ProcessListing> table = Tables.table(
            "Processes",
            List.of(
                    Column.number("Id", ProcessListing::pid, Long::toString),
                    Column.text("Name", process -> Escape.terminal(process.name())),
                    Column.number(
                                    "CPU time",
                                    ProcessListing::cpuNanos,
                                    nanos -> nanos == 0 ? "" : Units.duration(nanos))
                            .width(96),
                    Column.<ProcessListing>text("Command", process -> Escape.terminal(process.commandLine()))
                            .styled("muted")
                            .styled("mono")
                            .grow()));

    private List<ProcessListing> processes = List.of();
    private int latestRequest;

    ProcessPicker(RecordForm form) {
        super(Spacing.S);
        this.form = form;
        search.setAccessibleText("Find a process");
        search.setPromptText("Find a process by name, id or command");
        search.textProperty().addListener((property, old, text) -> showMatches());
        HBox.setHgrow(search, Priority.ALWAYS);
        table.setPlaceholder(placeholder);
        table.setTableMenuButtonVisible(false);
        table.getSelectionModel().getSelectedItems().addListener((InvalidationListener) selection -> enterSelection());
        StackPane frame = new StackPane(table);
        frame.getStyleClass().add("record-log");
        VBox.setVgrow(frame, Priority.ALWAYS);
        setMinHeight(0);
        getChildren()
                .addAll(
                        new HBox(Spacing.S, search, Buttons.text("List processes", Feather.REFRESH_CW, this::list)),
                        frame);
        List.<ObservableValue<?>>of(form.subject, form.place, form.host)
                .forEach(field -> field.addListener((property, old, value) -> startOver()));
    }

    /** Another machine is asked only when the user says so, as its name may be half typed. */
    private void startOver() {
        show(List.of(), "Choose \"List processes\" to ask that machine.");
        if (form.place.get() == RecordForm.Place.HERE && form.subject.get() == RecordForm.Subject.PROCESS) {
            list();
        }
    }

    private void list() {
        SshHost host;
        try {
            host = form.sshHost();
        } catch (IllegalArgumentException incomplete) {
            show(List.of(), String.valueOf(incomplete.getMessage()));
            return;
        }
        show(List.of(), "Listing processes…");
        int request = latestRequest;
        BackgroundWork.run(
                () -> ProcessListing.of(host),
                found -> {
                    if (request == latestRequest) {
                        show(found, "No process matches.");
                    }
                },
                failure -> {
                    if (request == latestRequest) {
                        show(List.of(), Failures.explain(failure));
                    }
                });
    }

    private void show(List<ProcessListing> found, String whenEmpty) {
        latestRequest++;
        processes = found;
        placeholder.setText(whenEmpty);
        showMatches();
    }

    private void showMatches() {
        String wanted = search.getText().strip().toLowerCase(Locale.ROOT);
        table.getSelectionModel().clearSelection();
        table.getItems()
                .setAll(processes.stream()
                        .filter(process -> (process.pid() + " " + process.name() + " " + process.commandLine())
                                .toLowerCase(Locale.ROOT)
                                .contains(wanted))
                        .toList());
        table.sort();
    }

    private void enterSelection() {
        List<Integer> pids = table.getSelectionModel().getSelectedItems().stream()
                .filter(Objects::nonNull)
                .map(ProcessListing::pid)
                .toList();
        if (!pids.isEmpty()) {
            form.pids.set(ShellText.numbers(pids, ", "));
        }
    }
}
