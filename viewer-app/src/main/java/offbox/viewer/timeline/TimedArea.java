package offbox.viewer.timeline;

import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import offbox.viewer.theme.Theme;

/** A canvas on the shared time axis, with controls in the corner above its names and a scroll bar at its right. */
public final class TimedArea extends Pane {
    private final Region canvas;
    private final Region controls;
    private final ScrollBar scrollBar;

    /** @param marks lies over the canvas, and places itself */
    public TimedArea(Region canvas, Region marks, HBox controls, ScrollBar scrollBar) {
        super(canvas, marks, controls, scrollBar);
        this.canvas = canvas;
        this.controls = controls;
        this.scrollBar = scrollBar;
        getStyleClass().add("timeline");
        Theme.addStylesheet(this, TimedArea.class, "timeline.css");
        controls.getStyleClass().add("controls");
        controls.setFillHeight(false);
        scrollBar.setOrientation(Orientation.VERTICAL);
        scrollBar.setVisible(false);
        setMinSize(0, 0);
        setPrefSize(0, 0);
    }

    /** All in pixels: how far it can scroll, how much is in sight, and one step. */
    public static void fit(ScrollBar bar, double range, double inSight, double step) {
        double room = Math.max(1, inSight);
        bar.setVisible(range > 0);
        bar.setMax(range);
        bar.setVisibleAmount(range * room / (range + room));
        bar.setUnitIncrement(step);
        bar.setBlockIncrement(room);
    }

    @Override
    protected void layoutChildren() {
        double ruler = TimelineGeometry.RULER;
        canvas.resizeRelocate(0, 0, getWidth(), getHeight());
        controls.resizeRelocate(0, 0, TimeAxis.LEFT - 1, ruler - 1);
        scrollBar.resizeRelocate(getWidth() - TimeAxis.RIGHT, ruler, TimeAxis.RIGHT, Math.max(0, getHeight() - ruler));
    }
}
