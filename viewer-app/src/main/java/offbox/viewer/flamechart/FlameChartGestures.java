package offbox.viewer.flamechart;

import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.FunctionTable;
import offbox.viewer.state.IntervalActions;
import offbox.viewer.state.Selection;
import offbox.viewer.timeline.CauseCard;
import offbox.viewer.timeline.TimeAxis;
import offbox.viewer.widgets.Menus;

/** What the pointer and the keyboard do in the flame chart. */
final class FlameChartGestures {
    private static final double DRAG_THRESHOLD = 3;

    private final FlameChartModel model;
    private final Node canvas;
    private final Region outline;
    private final CauseCard card;
    private Point2D last = Point2D.ZERO;
    private boolean dragged;
    private List<Object> described = List.of();

    /** @param outline a node above the canvas, which marks the box under the pointer */
    FlameChartGestures(FlameChartModel model, Node canvas, Region outline) {
        this.model = model;
        this.canvas = canvas;
        this.outline = outline;
        card = new CauseCard(model.state, canvas);
    }

    void install() {
        canvas.addEventHandler(MouseEvent.MOUSE_MOVED, this::moved);
        canvas.addEventHandler(MouseEvent.MOUSE_EXITED, event -> leave());
        canvas.addEventHandler(MouseEvent.MOUSE_PRESSED, this::pressed);
        canvas.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::draggedTo);
        canvas.addEventHandler(MouseEvent.MOUSE_RELEASED, this::released);
        canvas.addEventHandler(ScrollEvent.SCROLL, this::scrolled);
        canvas.addEventHandler(KeyEvent.KEY_PRESSED, this::keyPressed);
        canvas.setOnZoom(pinch ->
                model.view(model.axis().zoomed(pinch.getZoomFactor(), Math.max(0, pinch.getX() - TimeAxis.LEFT))));
        Menus.onRequest(canvas, () -> IntervalActions.withFunction(model.state, canvas));
    }

    private void moved(MouseEvent event) {
        ChartHit hit = model.hitAt(event.getX(), event.getY());
        canvas.setCursor(unfoldableAt(event).isPresent() ? Cursor.HAND : Cursor.DEFAULT);
        if (hit == null) {
            leave();
            return;
        }
        TimeRange range = hit.range();
        if (!described.equals(List.of(hit.line(), range))) {
            described = List.of(hit.line(), range);
            card.describe(hit.text(), hit.interval());
            model.state.hoveredFunctionProperty().set(hit.function());
        }
        double left = Math.max(TimeAxis.LEFT, model.axis().paneX(range.fromNanos()));
        outline.resizeRelocate(
                left - 1,
                model.top(hit.lineNumber()) - 1,
                Math.max(3, model.axis().paneX(range.toNanos()) - left + 1),
                FlameChartModel.LINE + 1);
        outline.setVisible(true);
        card.showAt(event.getX(), event.getY());
    }

    private void leave() {
        outline.setVisible(false);
        card.hide();
        if (!described.isEmpty()) {
            described = List.of();
            model.state.hoveredFunctionProperty().set(FunctionTable.NONE);
        }
    }

    private void pressed(MouseEvent event) {
        canvas.requestFocus();
        last = new Point2D(event.getX(), event.getY());
        dragged = false;
        if (event.getButton() == MouseButton.SECONDARY) {
            selectAt(event);
            leave();
        }
    }

    private void draggedTo(MouseEvent event) {
        dragged |= last.distance(event.getX(), event.getY()) >= DRAG_THRESHOLD;
        if (dragged && event.getButton() != MouseButton.SECONDARY) {
            leave();
            model.view(model.axis().panned(last.getX() - event.getX()));
            model.scrollBy(last.getY() - event.getY());
            last = new Point2D(event.getX(), event.getY());
        }
    }

    private void released(MouseEvent event) {
        if (dragged || event.getButton() != MouseButton.PRIMARY) {
            return;
        }
        ChartHit hit = model.hitAt(event.getX(), event.getY());
        if (event.getX() < TimeAxis.LEFT) {
            unfoldableAt(event).ifPresent(model::toggleUnfolded);
        } else if (event.getClickCount() < 2) {
            selectAt(event);
        } else {
            leave();
            model.view(hit == null ? TimeRange.ALL : model.axis().around(hit.range()));
        }
    }

    private void selectAt(MouseEvent event) {
        ChartHit hit = model.hitAt(event.getX(), event.getY());
        model.select(hit == null ? Selection.NONE : hit.selection());
    }

    private Optional<ChartLayout.Section> unfoldableAt(MouseEvent event) {
        return event.getX() >= TimeAxis.LEFT
                ? Optional.empty()
                : model.sectionAt(event.getY()).filter(section -> section.rareDepth() > 0);
    }

    private void scrolled(ScrollEvent wheel) {
        leave();
        TimeRange view = model.axis().after(wheel, wheel.getY() >= FlameChartModel.RULER && model.scrollRange() > 0);
        if (view != null) {
            model.view(view);
        } else {
            model.scrollBy(-wheel.getDeltaY());
        }
        wheel.consume();
    }

    private void keyPressed(KeyEvent key) {
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        TimeRange view = model.axis().after(key.getCode());
        double page = model.height.get() - FlameChartModel.RULER;
        switch (key.getCode()) {
            case UP -> model.scrollBy(-2 * FlameChartModel.LINE);
            case DOWN -> model.scrollBy(2 * FlameChartModel.LINE);
            case PAGE_UP -> model.scrollBy(-page);
            case PAGE_DOWN -> model.scrollBy(page);
            case HOME -> model.scrollBy(-model.scrollRange());
            case END -> model.scrollBy(model.scrollRange());
            case SPACE -> model.sectionAt(FlameChartModel.RULER + 2).ifPresent(model::toggleUnfolded);
            case ENTER -> selectInMiddle();
            case Z -> IntervalActions.zoomTo(model.state);
            default -> {
                if (view == null) {
                    return;
                }
                model.view(view);
            }
        }
        leave();
        key.consume();
    }

    /** The innermost frame of the topmost thread, in the middle of the view. */
    private void selectInMiddle() {
        double x = TimeAxis.LEFT + model.axis().width() / 2;
        model.sectionAt(FlameChartModel.RULER + 2).ifPresent(section -> {
            for (int line = section.endLine() - 1; line >= section.firstLine(); line--) {
                ChartHit hit = model.hitAt(x, model.top(line) + 1);
                if (hit != null) {
                    model.select(hit.selection());
                    return;
                }
            }
        });
    }
}
