package offbox.viewer.record;

import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.collect.RecordRequest;
import offbox.export.Escape;
import offbox.viewer.record.RecordRun.Phase;
import offbox.viewer.record.RecordRun.Status;
import offbox.viewer.state.Page;
import offbox.viewer.state.Workbench;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Scroller;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tab that records a command or a process and opens the result. */
public final class RecordPage implements Page {
    private static final String START = "Start recording";

    private final Workbench workbench;
    private final RecordForm form;
    private final FormView fields;
    private final RunView runView;
    private final Button action = Buttons.text(START, Feather.DISC, this::act);
    private final Label hint = Labels.wrapping("", "muted", "small-text");
    private final HBox root;
    private @Nullable RecordRun run;
    private boolean closed;

    public RecordPage(Workbench workbench) {
        this.workbench = workbench;
        form = new RecordForm(workbench.settings());
        fields = new FormView(form, action::fire);
        runView = new RunView(new ProcessPicker(form));
        fields.getStyleClass().add("record-fields");
        ScrollPane scroller = new Scroller(fields);
        scroller.setMinHeight(0);
        VBox.setVgrow(scroller, Priority.ALWAYS);
        action.setMaxWidth(Double.MAX_VALUE);
        action.getStyleClass().add("accent");
        VBox footer = new VBox(action, hint);
        footer.getStyleClass().add("record-footer");
        VBox side = new VBox(scroller, footer);
        side.getStyleClass().add("record-form");
        HBox.setHgrow(runView, Priority.ALWAYS);
        root = new HBox(side, runView);
        Theme.addStylesheet(root, RecordPage.class, "record.css");
        form.onChange(this::checkForm);
        checkForm();
    }

    @Override
    public String title() {
        return "Record";
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void close() {
        closed = true;
        if (run != null) {
            run.abandon();
        }
    }

    private void checkForm() {
        String perfLine = null;
        try {
            RecordRequest request = form.request();
            hint.setText("The recording and its binaries go into one archive, such as "
                    + form.output(request).getFileName() + ".");
            perfLine = Escape.shell(request.perfCommand());
        } catch (IllegalArgumentException incomplete) {
            hint.setText(incomplete.getMessage());
        }
        action.setDisable(perfLine == null);
        runView.showPerfLine(perfLine);
        runView.showProcesses(run == null && form.subject.get() == RecordForm.Subject.PROCESS);
    }

    private void act() {
        if (run != null) {
            run.stop();
            return;
        }
        RecordRequest request = form.request();
        Path output = form.output(request);
        form.remember();
        action.requestFocus();
        fields.setDisable(true);
        runView.showProcesses(false);
        run = new RecordRun(status -> show(status, output), form.password.get());
        run.start(request, workbench.sourceOf(output).symbols(), output);
    }

    private void show(Status status, Path output) {
        Phase phase = status.phase();
        runView.show(status);
        String text = phase.isOver() ? START : phase == Phase.RECORDING ? "Stop" : "Cancel";
        if (!text.equals(action.getText())) {
            action.setText(text);
            action.setGraphic(new FontIcon(
                    phase.isOver() ? Feather.DISC : phase == Phase.RECORDING ? Feather.SQUARE : Feather.X));
            action.getStyleClass().remove("accent");
            if (phase.isOver() || phase == Phase.RECORDING) {
                action.getStyleClass().add("accent");
            }
        }
        if (phase.isOver()) {
            run = null;
            fields.setDisable(false);
            checkForm();
            // What perf printed stays in sight until the form changes.
            runView.showProcesses(false);
        }
        if (phase == Phase.DONE && !closed) {
            workbench.open(output);
        }
    }
}
