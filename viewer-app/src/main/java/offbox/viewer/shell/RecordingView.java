package offbox.viewer.shell;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.viewer.details.DetailsPane;
import offbox.viewer.flame.FlamePane;
import offbox.viewer.query.QueryBar;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingLoader;
import offbox.viewer.state.RecordingState;
import offbox.viewer.timeline.TimelinePane;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Dock;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A recording's toolbar, timeline, panes, details and status bar. */
final class RecordingView extends BorderPane {
    private static final String DETAILS_SHOWN = "layout.details";

    private final RecordingState state;
    private final QueryBar queryBar;
    private final PaneArea panes;
    private final TimelinePane timeline;
    private final DetailsPane details;
    private final BooleanProperty detailsShown;

    RecordingView(MainWindow window, RecordingState state, RecordingLoader loader, @Nullable PaneId firstPane) {
        this.state = state;
        Settings settings = window.settings();
        detailsShown = new SimpleBooleanProperty(settings.flag(DETAILS_SHOWN, true));
        queryBar = new QueryBar(
                state,
                new HBox(
                        Buttons.quiet("Open", Feather.FOLDER, window::askToOpen),
                        Buttons.quiet("Compare…", Feather.COLUMNS, window::askToCompare)));
        panes = new PaneArea(
                state,
                settings,
                firstPane,
                window.stage().getScene().getHeight(),
                Buttons.toggle(Feather.SIDEBAR, "Details", detailsShown));
        timeline = new TimelinePane(state);
        details = new DetailsPane(state);
        Dock withDetails = remembered(panes, Side.RIGHT, settings, "layout.details-width", 280);
        Dock withTimeline = remembered(withDetails, Side.TOP, settings, "layout.timeline-height", 0.22);
        withTimeline.dock(timeline);
        withDetails.dock(detailsShown.get() ? details : null);
        detailsShown.addListener((property, old, shown) -> {
            withDetails.dock(shown ? details : null);
            settings.set(DETAILS_SHOWN, shown);
        });
        setTop(new VBox(queryBar, new Banner(state, loader)));
        setCenter(withTimeline);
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

    String commandLine() {
        return CommandLines.of(state.source(), state.query(), panes.first());
    }

    void close() {
        panes.close();
        timeline.close();
        details.close();
    }
}
