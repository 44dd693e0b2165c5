package offbox.viewer.timeline;

import javafx.beans.binding.Bindings;
import javafx.geometry.Bounds;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import offbox.analysis.query.TimeRange;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Menus;
import offbox.viewer.widgets.ViewportCanvas;
import org.kordamp.ikonli.feather.Feather;

/** A track for each thread or CPU, above all other panes. Its preferred height is what its tracks need, up to a limit. */
public final class TimelinePane extends RecordingPane {
    final TimelineModel model;
    private final TimelinePainter painter = new TimelinePainter();
    private final ViewportCanvas canvas = new ViewportCanvas("Timeline", this::paint);
    private final ScrollBar scrollBar = new ScrollBar();
    private final Label untimed =
            Labels.of("There is no timeline, because these samples have no times.", "muted", "untimed");
    private final HoverMarks marks;
    private final Pane body;

    public TimelinePane(RecordingState state) {
        super(state);
        model = new TimelineModel(state);
        marks = new HoverMarks(model, canvas);
        body = new TimedArea(canvas, marks, controls(), scrollBar);
        getStyleClass().add("timeline");
        Theme.addStylesheet(this, TimelinePane.class, "timeline.css");
        canvas.setFocusTraversable(true);
        new TimelineGestures(model, canvas, marks).install();
        Menus.onRequest(canvas, () -> TimelineMenus.context(model, canvas));
        scrollBar.setAccessibleText("Scroll the tracks");
        scrollBar.valueProperty().bindBidirectional(model.scroll);
        model.width.bind(widthProperty());
        model.height.bind(heightProperty());
        setPrefHeight(TimelineGeometry.RULER);
        follow();
    }

    private void follow() {
        whenChanged(this::showBody, state.analyzerProperty(), model.tracks);
        whenChanged(
                model::listTracks,
                state.analysisProperty(),
                model.perCpu,
                model.processTree,
                model.pinned,
                model.busiestFirst,
                model.find,
                model.folding);
        whenChanged(
                this::fitScrollBar, model.tracks, model.height, state.causes().chainProperty());
        whenChanged(model::revealSelection, state.selectionProperty(), model.tracks);
        whenChanged(model::revealCauses, state.causes().chainProperty(), model.height);
        whenChanged(this::announceTrack, model.tracks, model.current);
        whenChanged(
                model::draw,
                model.tracks,
                model.width,
                model.height,
                model.scroll,
                state.analysisProperty(),
                state.visibleRangeProperty(),
                state.hoveredFunctionProperty(),
                state.selectionProperty(),
                state.matchesProperty());
        canvas.repaintOn(
                model.tracks,
                model.picture,
                model.scroll,
                model.current,
                canvas.focusedProperty(),
                state.causes().chainProperty(),
                state.notebook().contentProperty(),
                state.queryProperty(),
                state.selectionProperty(),
                state.visibleRangeProperty());

        state.analyzerProperty().addListener((property, old, analyzer) -> marks.hide());
    }

    private HBox controls() {
        TextField find = new TextField();
        find.setPromptText("Find a thread");
        Buttons.named(find, "Find a thread or process by name or number. Enter keeps what was found");
        find.textProperty().bindBidirectional(model.find);
        find.setOnAction(event -> model.keepFound());
        find.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE && !find.getText().isEmpty()) {
                find.clear();
                key.consume();
            }
        });
        HBox.setHgrow(find, Priority.ALWAYS);
        Button zoomIn =
                Buttons.icon(Feather.ZOOM_IN, "Zoom the timeline in, to the time filter if there is one", this::zoomIn);
        Button whole = Buttons.icon(Feather.MAXIMIZE, "Show the whole recording", () -> model.view(TimeRange.ALL));
        whole.disableProperty().bind(Bindings.equal(state.visibleRangeProperty(), TimeRange.ALL));
        Button options = Buttons.icon(Feather.MORE_HORIZONTAL, "Timeline options", () -> {});
        options.setOnAction(event -> {
            Bounds place = options.localToScreen(options.getLayoutBounds());
            Menus.show(options, TimelineMenus.options(model, canvas), place.getMinX(), place.getMaxY());
        });
        return new HBox(find, zoomIn, whole, options);
    }

    private void zoomIn() {
        TimeAxis axis = model.axis();
        TimeRange filter = axis.around(model.filter().time());
        if (!filter.isAll() && filter.toNanos() - filter.fromNanos() < axis.to() - axis.from()) {
            model.view(filter);
        } else {
            model.zoom(TimeAxis.ZOOM_STEP);
        }
    }

    private void showBody() {
        boolean timed = state.profile().hasTimes();
        setCenter(timed ? body : untimed);
        TrackList tracks = model.tracks.get();
        // Finding and folding leave the height alone, so that the panes below stay in place.
        if (tracks != null
                && tracks.arrangement.find().isEmpty()
                && tracks.arrangement.folding().equals(Folding.AT_FIRST)
                && tracks.pinnedCount() == 0
                && !tracks.perCpu()) {
            setPrefHeight(timed ? TimelineGeometry.preferredHeight(tracks) : TimelineGeometry.RULER);
        }
    }

    private void fitScrollBar() {
        TimelineGeometry geometry = model.geometry();
        if (geometry != null) {
            TimedArea.fit(
                    scrollBar, geometry.scrollRange(), geometry.height() - geometry.scrolledTop(), geometry.band());
            model.scrollBy(0);
        }
    }

    private void announceTrack() {
        Track track = model.currentTrack();
        canvas.setAccessibleHelp(track == null ? "" : "The current track is " + track.title());
    }

    private void paint(Surface graphics, double width, double height, Palette palette) {
        TimelinePicture picture = model.picture.get();
        // Until the picture of a new list arrives, the old list stays with its picture: empty tracks would flicker.
        TrackList tracks = picture == null ? model.tracks.get() : picture.request.tracks();
        if (tracks != null) {
            TimelineGeometry geometry = model.geometryOf(tracks);
            int focused = canvas.isFocused() ? model.current.get() : TrackList.NONE;
            painter.paint(
                    graphics,
                    new TimelinePainter.View(
                            geometry,
                            picture,
                            model.filter(),
                            state.selection(),
                            state.causes(),
                            state.notebook().content().notes(),
                            focused),
                    width,
                    palette);
        }
    }
}
