package offbox.viewer.shell;

import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.analysis.Analysis;
import offbox.bytes.OutputFile;
import offbox.collect.Packer;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Failures;
import offbox.diagnostics.Progress;
import offbox.export.ExportFormat;
import offbox.export.FoldedWriter;
import offbox.export.Handover;
import offbox.export.PerfScriptWriter;
import offbox.profile.Notebook;
import offbox.viewer.details.DetailsPane;
import offbox.viewer.flame.FlamePane;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.overview.FindingsStrip;
import offbox.viewer.query.QueryBar;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.LoadService;
import offbox.viewer.state.OpenNotebook;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.timeline.TimelinePane;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Dock;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.Notices;
import offbox.viewer.widgets.Prompt;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A recording's toolbar, timeline, panes, details and status bar. */
final class RecordingView extends BorderPane {
    private static final String DETAILS_SHOWN = "layout.details";

    private final RecordingState state;
    private final Settings settings;
    private final QueryBar queryBar;
    private final PaneArea panes;
    private final TimelinePane timeline;
    private final DetailsPane details;
    private final BooleanProperty detailsShown;

    RecordingView(MainWindow window, RecordingState state, LoadService loader, @Nullable PaneId firstPane) {
        this.state = state;
        settings = window.settings();
        detailsShown = new SimpleBooleanProperty(settings.flag(DETAILS_SHOWN, true));
        queryBar = new QueryBar(
                state,
                settings,
                new HBox(
                        Buttons.quiet("Open", Feather.FOLDER, window::askToOpen),
                        Buttons.quiet("Compare…", Feather.COLUMNS, window::askToCompare)));
        ToggleButton detailsSwitch = Buttons.toggle(Feather.SIDEBAR, "Details", detailsShown);
        detailsSwitch.getGraphic().setScaleX(-1);
        panes = new PaneArea(
                state, window, firstPane, WindowSize.heightOf(window.stage().getScene()), detailsSwitch);
        timeline = new TimelinePane(state);
        details = new DetailsPane(state);
        // The timeline is as wide as the panes below it, so that their time axes are one.
        Dock withTimeline = remembered(panes, Side.TOP, settings, "layout.timeline-height", Double.NaN);
        Dock withDetails = remembered(withTimeline, Side.RIGHT, settings, "layout.details-width", 280);
        withTimeline.dock(state.profile().isSummed() ? null : timeline);
        withDetails.dock(detailsShown.get() ? details : null);
        detailsShown.addListener((property, old, shown) -> {
            withDetails.dock(shown ? details : null);
            settings.set(DETAILS_SHOWN, shown);
        });
        state.findings().judgeBy(settings::myCode);
        setTop(new VBox(queryBar, new Banner(state, loader), new FindingsStrip(state)));
        setCenter(withDetails);
        setBottom(new RecordingStatus(state, loader));
        setMinSize(0, 0);
    }

    /** A dock whose size is kept in the settings. */
    static Dock remembered(Node main, Side side, Settings settings, String key, double size) {
        Dock dock = new Dock(main, side, settings.number(key, size));
        dock.sizeProperty().addListener((property, old, changed) -> settings.set(key, changed));
        return dock;
    }

    RecordingState state() {
        return state;
    }

    /** Brings the flame graph into view. */
    FlamePane flame() {
        return (FlamePane) panes.show(PaneId.FLAME);
    }

    @Override
    public void requestFocus() {
        panes.requestFocus();
    }

    void focusSearch() {
        queryBar.focusSearch();
    }

    void toggleDetails() {
        detailsShown.set(!detailsShown.get());
    }

    void toggleSecondPane() {
        panes.toggleSecond();
    }

    void export(ExportFormat format) {
        Analysis analysis = state.analysis();
        Handover handover = new Handover(
                state.source().name(),
                state.notebook().content(),
                Objects.requireNonNullElseGet(state.shape().myCode(), settings::myCode));
        Diagnostic caveat = format == ExportFormat.PERF_SCRIPT ? PerfScriptWriter.caveat(analysis) : null;
        if (caveat != null) {
            Notices.problem(this, caveat.message() + " " + caveat.remedy());
        }
        export(format.label(), format.extensions().get(0), out -> format.write(analysis, handover, out));
    }

    void pack() {
        RecordingSource source = state.source();
        FileDialogs.save(this, "Pack the recording with its binaries", source.stem() + ".tar.zst")
                .ifPresent(file -> {
                    Notices.done(this, "Packing…");
                    BackgroundWork.run(
                            () -> {
                                OutputFile.check(file, List.of(source.file()));
                                return Packer.pack(source.file(), source.symbols(), file, Progress.NONE);
                            },
                            pack -> Notices.done(this, String.join("\n", pack.summary())),
                            failure -> Notices.problem(this, Failures.explain(failure)));
                });
    }

    void nameView() {
        List<String> arguments = FirstView.of(state, panes.first()).arguments();
        OpenNotebook notebook = state.notebook();
        Prompt.ask(
                this,
                "Name this view",
                "It keeps the pane, the cost, the filters, the search and the selection.",
                "",
                "Save",
                name -> notebook.contentProperty().set(notebook.content().with(new Notebook.View(name, arguments))));
    }

    void noteOnFunction() {
        if (state.selection().hasFunction()) {
            state.notebook().noteOnFunction(this, state.selection().function());
        } else {
            Notices.problem(this, "Select a function first.");
        }
    }

    void exportFolded() {
        Analysis analysis = state.analysis();
        export("folded stacks", ".folded", out -> FoldedWriter.write(analysis, out));
    }

    private void export(String what, String ending, Exports.Content<OutputStream> content) {
        if (state.profile().partial()) {
            Notices.problem(this, "Only a part of the recording has loaded. Let it finish, and then save.");
        } else {
            Exports.bytes(this, "Save as " + what, state.source().stem() + ending, content);
        }
    }

    String commandLine() {
        return CommandLines.of(state, panes.first());
    }

    void close() {
        panes.close();
        timeline.close();
        details.close();
    }
}
