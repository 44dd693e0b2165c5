package offbox.viewer.heatmap;

import javafx.geometry.Rectangle2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import offbox.text.Units;
import offbox.viewer.chart.Ticks;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.HoverCard;
import offbox.viewer.widgets.ViewportCanvas;
import org.jspecify.annotations.Nullable;

/** The cells of a heat map under the mouse and the keyboard. A drag, or Shift with the arrows, filters by time. */
final class HeatMapView extends Region {
    private static final int NO_CELL = HeatMapModel.NO_CELL;

    private final RecordingState state;
    private final HeatMapModel model;
    private final ViewportCanvas canvas = new ViewportCanvas("Heat map", this::paint);
    private final Region outline = new Region();
    private final HoverCard card = new HoverCard(this);
    private int pointed = NO_CELL;
    private int anchor = NO_CELL;

    HeatMapView(RecordingState state, HeatMapModel model) {
        this.state = state;
        this.model = model;
        outline.setStyle("-fx-border-color: -color-fg-default");
        outline.setManaged(false);
        outline.setVisible(false);
        getChildren().addAll(canvas, outline);
        setMinSize(0, 0);
        setFocusTraversable(true);
        setAccessibleText(
                "Cost over time. The arrow keys move, Enter or Shift with an arrow filters, Escape removes the filter");
        setOnMouseMoved(this::moved);
        setOnMouseExited(event -> pointAt(NO_CELL));
        setOnMousePressed(this::pressed);
        setOnMouseDragged(event -> dragTo(event, false));
        setOnMouseReleased(event -> dragTo(event, true));
        setOnKeyPressed(this::keyPressed);
        focusedProperty().addListener((property, old, focused) -> pointAt(focused ? pointed : NO_CELL));
        state.queryProperty().addListener((property, old, query) -> canvas.repaint());
        model.map.addListener((property, old, map) -> {
            if (old == null || map == null || !old.grid.equals(map.grid)) {
                anchor = NO_CELL;
                pointAt(NO_CELL);
            }
            canvas.repaint();
        });
    }

    @Nullable
    HeatGeometry geometry() {
        HeatMap map = model.map.get();
        return map == null ? null : new HeatGeometry(map.grid, getWidth(), getHeight());
    }

    @Override
    protected void layoutChildren() {
        canvas.resizeRelocate(0, 0, getWidth(), getHeight());
    }

    private void moved(MouseEvent event) {
        HeatGeometry geometry = geometry();
        boolean inside = geometry != null && geometry.contains(event.getX(), event.getY());
        pointAt(geometry != null && inside ? geometry.nearestCell(event.getX(), event.getY()) : NO_CELL);
        if (inside) {
            card.showAt(event.getX(), event.getY());
        }
    }

    private void pressed(MouseEvent event) {
        requestFocus();
        HeatGeometry geometry = geometry();
        anchor = NO_CELL;
        if (geometry != null
                && event.getButton() == MouseButton.PRIMARY
                && geometry.contains(event.getX(), event.getY())) {
            anchor = geometry.nearestCell(event.getX(), event.getY());
        }
    }

    private void dragTo(MouseEvent event, boolean done) {
        HeatGeometry geometry = geometry();
        if (geometry != null && anchor != NO_CELL && event.getButton() == MouseButton.PRIMARY) {
            pointAt(NO_CELL);
            model.filter(anchor, geometry.nearestCell(event.getX(), event.getY()), done);
        }
    }

    private void keyPressed(KeyEvent key) {
        HeatGeometry geometry = geometry();
        if (geometry == null || key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        int from = pointed != NO_CELL
                ? pointed
                : Math.min(
                        geometry.grid().cells() - 1,
                        geometry.grid().firstCell(state.query().filter().time()));
        int rows = geometry.grid().rows();
        switch (key.getCode()) {
            case UP, DOWN -> step(geometry, from, key.getCode() == KeyCode.UP ? -1 : 1, key.isShiftDown());
            case LEFT, RIGHT -> step(geometry, from, key.getCode() == KeyCode.LEFT ? -rows : rows, key.isShiftDown());
            case ENTER, SPACE -> model.filter(from, from, true);
            case ESCAPE -> model.removeFilter();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void step(HeatGeometry geometry, int from, int cells, boolean extend) {
        int to = Math.max(0, Math.min(geometry.grid().cells() - 1, from + cells));
        anchor = !extend ? to : anchor == NO_CELL ? from : anchor;
        pointAt(to);
        card.showAt(geometry.bounds(to).getMaxX(), geometry.bounds(to).getMinY());
        if (extend) {
            model.filter(anchor, to, true);
        }
    }

    private void pointAt(int cell) {
        if (cell == pointed) {
            return;
        }
        pointed = cell;
        model.hover(cell);
        HeatMap map = model.map.get();
        HeatGeometry geometry = geometry();
        outline.setVisible(cell != NO_CELL);
        if (cell == NO_CELL || map == null || geometry == null) {
            card.hide();
            return;
        }
        Rectangle2D bounds = geometry.bounds(cell);
        outline.resizeRelocate(
                bounds.getMinX() - 1, bounds.getMinY() - 1, bounds.getWidth() + 1, bounds.getHeight() + 1);
        long resolution = map.grid.cellNanos();
        Facts facts = new Facts().add(map.measure.label(), map.measure.describe(map.cost(cell)));
        if (map.selectedCost(cell) > 0) {
            facts.add("In the selected function", Units.percent(map.selectedCost(cell), map.cost(cell)));
        }
        if (map.lost(cell) > 0) {
            facts.add("Lost", Units.count(map.lost(cell), "record"));
        }
        card.setContent(
                Ticks.seconds(map.grid.time(cell), resolution) + " to "
                        + Ticks.seconds(map.grid.time(cell + 1), resolution),
                facts);
    }

    private void paint(Surface graphics, double width, double height, Palette palette) {
        HeatMap map = model.map.get();
        if (map != null) {
            HeatMapPainter.paint(
                    graphics,
                    map,
                    new HeatGeometry(map.grid, width, height),
                    state.query().filter().time(),
                    palette);
        }
    }
}
