package offbox.viewer.flame;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import offbox.analysis.flame.FlameLayout.Box;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.CallTree.Step;
import offbox.viewer.flame.FlameView.NodeHandler;
import offbox.viewer.widgets.HoverCard;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.ViewportCanvas;
import org.jspecify.annotations.Nullable;

/** What the pointer, the wheel and the keys do in a {@link FlameView}. */
final class FlameGestures {
    private static final double KEY_ZOOM = 1.5;
    private static final double KEY_PAN = 0.2;
    private static final double WHEEL_PIXELS_PER_DOUBLING = 120;

    NodeHandler onSelect = (tree, node) -> {};
    NodeHandler onHover = (tree, node) -> {};

    @Nullable
    NodeHandler onOpen;

    private final FlameView view;
    private final HoverCard card;
    private @Nullable Box underPointer;
    private Point2D lastDrag = Point2D.ZERO;

    FlameGestures(FlameView view, ViewportCanvas canvas) {
        this.view = view;
        card = new HoverCard(canvas);
        canvas.setOnMouseMoved(this::hover);
        canvas.setOnMouseExited(event -> leave());
        canvas.setOnMousePressed(this::press);
        canvas.setOnMouseDragged(this::drag);
        canvas.setOnMouseClicked(this::click);
        canvas.setOnScroll(this::wheel);
        canvas.setOnZoom(pinch -> zoomBy(pinch.getZoomFactor(), pinch.getX() / view.getWidth()));
        view.setOnKeyPressed(this::key);
    }

    private void hover(MouseEvent event) {
        FlamePicture picture = picture();
        Box box = boxAt(event);
        if (picture == null || box == null) {
            leave();
            return;
        }
        CallTree tree = picture.tree();
        if (!box.equals(underPointer)) {
            underPointer = box;
            view.hovered.set(tree.path(box.node()));
            if (picture.fold().hides(box.depth())) {
                card.setContent("Folded frames", Labels.wrapping(foldedNames(picture, box), "muted", "small-text"));
                onHover.handle(tree, CallTree.NONE);
            } else {
                card.setContent(tree.fullName(box.node()), view.flameStyle().describe(tree, box.node()));
                onHover.handle(tree, box.node());
            }
        }
        card.showAt(event.getX(), event.getY());
    }

    private void leave() {
        card.hide();
        CallTree tree = view.tree();
        if (underPointer != null && tree != null) {
            view.hovered.set(null);
            onHover.handle(tree, CallTree.NONE);
        }
        underPointer = null;
    }

    private void press(MouseEvent event) {
        view.requestFocus();
        lastDrag = new Point2D(event.getX(), event.getY());
        Box box = boxAt(event);
        if (event.getButton() != MouseButton.PRIMARY && box != null) {
            leave();
            select(box);
        }
    }

    private void drag(MouseEvent event) {
        if (!event.isStillSincePress()) {
            move(event.getX() - lastDrag.getX(), event.getY() - lastDrag.getY());
            lastDrag = new Point2D(event.getX(), event.getY());
        }
    }

    private void click(MouseEvent event) {
        FlamePicture picture = picture();
        Box box = boxAt(event);
        if (picture == null || box == null || event.getButton() != MouseButton.PRIMARY || !event.isStillSincePress()) {
            return;
        }
        // After the first click of two has zoomed, another box lies under the pointer.
        if (event.getClickCount() == 1 && picture.fold().hides(box.depth())) {
            view.foldTrunkProperty().set(false);
            leave();
        } else if (event.getClickCount() == 1) {
            select(box);
            if (onOpen == null && !event.isShortcutDown()) {
                open(picture, box);
            }
        } else if (onOpen != null) {
            open(picture, box);
        }
    }

    private void wheel(ScrollEvent event) {
        if (event.isShortcutDown() || event.isControlDown()) {
            zoomBy(Math.pow(2, event.getDeltaY() / WHEEL_PIXELS_PER_DOUBLING), event.getX() / view.getWidth());
        } else {
            move(event.getDeltaX(), event.getDeltaY());
        }
        event.consume();
    }

    private void key(KeyEvent event) {
        FlamePicture picture = picture();
        if (picture == null || picture.row(0).isEmpty() || event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        Box selected = view.boxOf(view.selectedProperty().get());
        Box box = selected != null ? selected : picture.row(0).get(0);
        boolean icicle = view.icicleProperty().get();
        switch (event.getCode()) {
            case UP -> walk(icicle ? caller(picture, box) : callee(picture, box));
            case DOWN -> walk(icicle ? callee(picture, box) : caller(picture, box));
            case LEFT -> sideways(picture, box, -1, event.isShiftDown());
            case RIGHT -> sideways(picture, box, 1, event.isShiftDown());
            case ENTER, SPACE -> open(picture, box);
            case BACK_SPACE -> zoomOut(picture);
            case ESCAPE, HOME -> view.resetZoom();
            case PLUS, ADD, EQUALS -> zoomBy(KEY_ZOOM, (box.x() + box.width() / 2) / picture.width());
            case MINUS, SUBTRACT -> zoomBy(1 / KEY_ZOOM, 0.5);
            case PAGE_UP -> move(0, view.getHeight() - FlameGeometry.LINE);
            case PAGE_DOWN -> move(0, FlameGeometry.LINE - view.getHeight());
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void sideways(FlamePicture picture, Box box, int direction, boolean pan) {
        List<Box> row = picture.row(box.depth());
        int index = row.indexOf(box) + direction;
        if (pan) {
            view.span.set(view.span.get().panned(direction * KEY_PAN));
        } else if (index >= 0 && index < row.size()) {
            walk(row.get(index));
        }
    }

    private void walk(@Nullable Box box) {
        if (box != null) {
            select(box);
            view.reveal(box);
        }
    }

    private void select(Box box) {
        CallTree tree = Objects.requireNonNull(view.tree());
        view.selectedProperty().set(tree.path(box.node()));
        view.setAccessibleText(tree.name(box.node()) + ", " + tree.measure().describe(tree.total(box.node())));
        onSelect.handle(tree, box.node());
    }

    private void open(FlamePicture picture, Box box) {
        leave();
        if (onOpen != null) {
            onOpen.handle(picture.tree(), box.node());
        } else {
            view.zoomProperty().set(picture.tree().path(box.node()));
            view.span.set(ZoomedPart.WHOLE);
        }
    }

    private void zoomOut(FlamePicture picture) {
        List<Step> path = picture.tree().path(picture.zoomed());
        view.zoomProperty().set(List.copyOf(path.subList(0, Math.max(0, path.size() - 1))));
    }

    private void zoomBy(double factor, double anchor) {
        leave();
        view.span.set(view.span.get().zoomed(factor, anchor));
    }

    /** Moves the graph as a hand would. */
    private void move(double right, double down) {
        leave();
        view.span.set(view.span.get().panned(-right / view.getWidth()));
        view.scrollBy(view.icicleProperty().get() ? -down : down);
    }

    private @Nullable FlamePicture picture() {
        return view.pictureProperty().get();
    }

    private @Nullable Box boxAt(MouseEvent event) {
        FlameGeometry geometry = view.geometry();
        return geometry == null ? null : geometry.boxAt(event.getX(), event.getY());
    }

    /** The nearest caller that is not folded away. */
    private static @Nullable Box caller(FlamePicture picture, Box box) {
        int depth = picture.fold().hides(box.depth() - 1) ? picture.fold().first() - 1 : box.depth() - 1;
        return picture.layout().boxAt(box.x() + box.width() / 2, depth);
    }

    /** The widest callee, and on from there while it is folded away. */
    private static @Nullable Box callee(FlamePicture picture, Box box) {
        Box callee = widestChild(picture, box);
        while (callee != null && picture.fold().hides(callee.depth())) {
            callee = widestChild(picture, callee);
        }
        return callee;
    }

    private static @Nullable Box widestChild(FlamePicture picture, Box box) {
        return picture.childrenOf(box).stream()
                .max(Comparator.comparingDouble(Box::width))
                .orElse(null);
    }

    private static String foldedNames(FlamePicture picture, Box first) {
        int most = 30;
        StringJoiner names = new StringJoiner("  ›  ");
        for (Box box = first; box != null && picture.fold().hides(box.depth()); box = widestChild(picture, box)) {
            if (box.depth() - first.depth() == most) {
                return names.add("…").toString();
            }
            names.add(picture.tree().name(box.node()));
        }
        return names.toString();
    }
}
