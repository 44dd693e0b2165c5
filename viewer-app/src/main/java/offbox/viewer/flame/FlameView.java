package offbox.viewer.flame;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.flame.FlameLayout.Box;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.CallTree.Step;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Palette;
import offbox.viewer.widgets.ViewportCanvas;
import org.jspecify.annotations.Nullable;

/**
 * A flame graph of any call tree, tied to no recording. Zoom, hover and selection are paths of names, so they outlast a
 * change of tree and can be shared with a twin. Layout runs in the background.
 */
public final class FlameView extends Region {
    private static final double SCROLL_BAR_WIDTH = 10;
    /** How many of its ancestors stay in sight when the view scrolls to a node. */
    private static final int LINES_OF_CONTEXT = 3;

    final ObjectProperty<ZoomedPart> span = new SimpleObjectProperty<>(ZoomedPart.WHOLE);
    final DoubleProperty scroll = new SimpleDoubleProperty();
    final ObjectProperty<@Nullable List<Step>> hovered = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable List<Step>> selected = new SimpleObjectProperty<>();
    private final ObjectProperty<List<Step>> zoom = new SimpleObjectProperty<>(List.of());
    private final BooleanProperty icicle = new SimpleBooleanProperty();
    private final BooleanProperty foldTrunk = new SimpleBooleanProperty(true);
    private final ObjectProperty<FlameColors.Scheme> scheme = new SimpleObjectProperty<>(FlameColors.Scheme.FUNCTION);
    private final ReadOnlyObjectWrapper<@Nullable FlamePicture> picture = new ReadOnlyObjectWrapper<>();

    private final FlamePainter painter = new FlamePainter();
    private final ViewportCanvas canvas;
    private final ScrollBar scrollBar = new ScrollBar();
    private final Region hoverOutline = outline("hover-outline");
    private final Region selectionOutline = outline("selection-outline");
    private final FlameGestures gestures;
    private final LatestJob layoutJob = new LatestJob();
    private FlameStyle style = FlameStyle.PLAIN;
    private FlamePicture.@Nullable Side side;
    private @Nullable FlameView twin;
    private @Nullable Runnable afterLayout;
    private boolean movingScrollBar;

    /** The name says what it shows, for screen readers. */
    public FlameView(String name) {
        canvas = new ViewportCanvas(name, this::paint);
        gestures = new FlameGestures(this, canvas);
        scrollBar.setOrientation(Orientation.VERTICAL);
        scrollBar.setUnitIncrement(FlameGeometry.LINE);
        scrollBar.setVisible(false);
        scrollBar.valueProperty().addListener((property, old, value) -> followScrollBar());
        getChildren().addAll(canvas, hoverOutline, selectionOutline, scrollBar);
        getStyleClass().add("flame-view");
        setAccessibleText(name);
        setFocusTraversable(true);
        setMinSize(0, 0);
        setClip(new Rectangle());
        zoom.addListener((property, old, path) -> {
            span.set(ZoomedPart.WHOLE);
            afterLayout = this::scrollToZoomed;
        });
        for (ObservableValue<?> cause : List.of(zoom, span, foldTrunk, canvas.widthProperty())) {
            cause.addListener((property, old, value) -> layOutPicture());
        }
        for (ObservableValue<?> cause : List.of(picture, scroll, icicle, scheme)) {
            cause.addListener((property, old, value) -> repaint());
        }
        hovered.addListener((property, old, path) -> place(hoverOutline, path));
        selected.addListener((property, old, path) -> place(selectionOutline, path));
    }

    public void setTree(@Nullable CallTree tree) {
        setTree(tree, 1);
    }

    /** For a twin: its costs are multiplied by {@code factor} to compare with the other's. */
    public void setTree(@Nullable CallTree tree, double factor) {
        side = tree == null ? null : new FlamePicture.Side(tree, factor);
        layOutPicture();
        if (twin != null) {
            twin.layOutPicture();
        }
    }

    /** The tree that is on screen, which the nodes given to handlers belong to. */
    public @Nullable CallTree tree() {
        FlamePicture shown = picture.get();
        return shown == null ? null : shown.tree();
    }

    public void setFlameStyle(FlameStyle style) {
        this.style = style;
        repaint();
    }

    /** Puts two views on one scale, and makes them zoom, scroll, hover and select together. */
    public void link(FlameView other) {
        twin = other;
        other.twin = this;
        other.zoom.bindBidirectional(zoom);
        other.span.bindBidirectional(span);
        other.scroll.bindBidirectional(scroll);
        other.hovered.bindBidirectional(hovered);
        other.selected.bindBidirectional(selected);
        other.icicle.bindBidirectional(icicle);
        other.foldTrunk.bindBidirectional(foldTrunk);
    }

    /** The path to the node that fills the width; empty for the root. */
    public ObjectProperty<List<Step>> zoomProperty() {
        return zoom;
    }

    /** The path to the node with the heavy outline, or null. */
    public ObjectProperty<@Nullable List<Step>> selectedProperty() {
        return selected;
    }

    public ReadOnlyObjectProperty<@Nullable List<Step>> hoveredProperty() {
        return hovered;
    }

    /** Whether the root is at the top. */
    public BooleanProperty icicleProperty() {
        return icicle;
    }

    public BooleanProperty foldTrunkProperty() {
        return foldTrunk;
    }

    public ObjectProperty<FlameColors.Scheme> schemeProperty() {
        return scheme;
    }

    /** Hears of the user's clicks, right clicks and arrow keys. */
    public void setOnSelect(NodeHandler handler) {
        gestures.onSelect = handler;
    }

    /** Hears of the node under the pointer, or {@link CallTree#NONE}. */
    public void setOnHover(NodeHandler handler) {
        gestures.onHover = handler;
    }

    /** With this, a click only selects, and a double click or Enter calls the handler instead of zooming. */
    public void setOnOpen(NodeHandler handler) {
        gestures.onOpen = handler;
    }

    public interface NodeHandler {
        void handle(CallTree tree, int node);
    }

    public void resetZoom() {
        zoom.set(List.of());
        span.set(ZoomedPart.WHOLE);
    }

    /** Call this when the style would answer differently. */
    public void repaint() {
        canvas.repaint();
    }

    /** Paints at once, without waiting for the next frame. */
    public void paintNow() {
        canvas.paintNow();
    }

    public FlameColors colors() {
        return new FlameColors(scheme.get(), canvas.palette().dark());
    }

    /** Where the widest box of this name is in sight, in this view's coordinates. */
    public Optional<Bounds> boundsOf(String name) {
        FlameGeometry geometry = geometry();
        Box widest = geometry == null
                ? null
                : widest(geometry.picture(), (tree, node) -> tree.name(node).equals(name));
        return geometry == null || widest == null || geometry.picture().fold().hides(widest.depth())
                ? Optional.empty()
                : Optional.of(new BoundingBox(
                        geometry.left(widest), geometry.top(widest), geometry.width(widest), FlamePainter.BOX_HEIGHT));
    }

    /** Scrolls to the selected box, or else to the widest that the style marks. */
    public void revealSelection() {
        FlamePicture shown = picture.get();
        if (layoutJob.busyProperty().get() || shown == null) {
            afterLayout = this::revealSelection;
            return;
        }
        Box box = boxOf(selected.get());
        box = box != null ? box : widest(shown, style::marked);
        if (box != null) {
            reveal(box);
        }
    }

    ReadOnlyObjectProperty<@Nullable FlamePicture> pictureProperty() {
        return picture.getReadOnlyProperty();
    }

    FlameStyle flameStyle() {
        return style;
    }

    @Nullable
    FlameGeometry geometry() {
        FlamePicture shown = picture.get();
        if (shown == null) {
            return null;
        }
        double offset = Math.min(scroll.get(), scrollRange());
        return new FlameGeometry(shown, canvas.getWidth(), canvas.getHeight(), offset, icicle.get());
    }

    @Nullable
    Box boxOf(@Nullable List<Step> path) {
        FlamePicture shown = picture.get();
        return shown == null || path == null ? null : shown.boxOf(path);
    }

    void scrollBy(double pixels) {
        scroll.set(Math.max(0, Math.min(scrollRange(), Math.min(scroll.get(), scrollRange()) + pixels)));
    }

    void reveal(Box box) {
        FlameGeometry geometry = Objects.requireNonNull(geometry());
        double start = geometry.picture().fold().line(box.depth()) * FlameGeometry.LINE;
        double context = Math.min(LINES_OF_CONTEXT * FlameGeometry.LINE, getHeight() / 4);
        double least = start + FlameGeometry.LINE + 2 * FlameGeometry.MARGIN + context - getHeight();
        scrollBy(Math.min(start - context, Math.max(least, geometry.scroll())) - geometry.scroll());
    }

    @Override
    protected void layoutChildren() {
        ((Rectangle) getClip()).setWidth(getWidth());
        ((Rectangle) getClip()).setHeight(getHeight());
        canvas.resizeRelocate(0, 0, getWidth() - SCROLL_BAR_WIDTH + FlameGeometry.MARGIN, getHeight());
        scrollBar.resizeRelocate(getWidth() - SCROLL_BAR_WIDTH, 0, SCROLL_BAR_WIDTH, getHeight());
        double range = scrollRange();
        double offset = Math.min(scroll.get(), range);
        movingScrollBar = true;
        scrollBar.setVisible(range > 0);
        scrollBar.setMax(range);
        scrollBar.setVisibleAmount(range * getHeight() / Math.max(1, range + getHeight()));
        scrollBar.setBlockIncrement(getHeight());
        scrollBar.setValue(icicle.get() ? offset : range - offset);
        movingScrollBar = false;
        place(hoverOutline, hovered.get());
        place(selectionOutline, selected.get());
    }

    private void followScrollBar() {
        if (!movingScrollBar) {
            scroll.set(icicle.get() ? scrollBar.getValue() : scrollRange() - scrollBar.getValue());
        }
    }

    /** Twins scroll as far as the taller one. */
    private double scrollRange() {
        return Math.max(0, Math.max(contentHeight(), twin == null ? 0 : twin.contentHeight()) - getHeight());
    }

    private double contentHeight() {
        FlamePicture shown = picture.get();
        return shown == null ? 0 : shown.lines() * FlameGeometry.LINE + 2 * FlameGeometry.MARGIN;
    }

    private void layOutPicture() {
        FlamePicture.Side own = side;
        if (own == null || canvas.getWidth() < 1) {
            layoutJob.cancel();
            picture.set(null);
            return;
        }
        FlamePicture.Side other = twin == null ? null : twin.side;
        FlamePicture.Framing framing = framing();
        layoutJob.submit(() -> FlamePicture.of(own, other, framing), this::showLaidOut);
    }

    FlamePicture.Framing framing() {
        return new FlamePicture.Framing(
                zoom.get(), span.get(), FlameGeometry.contentWidth(canvas.getWidth()), foldTrunk.get());
    }

    /** As {@link #setTree}, but a frame sooner if the job that made the tree has laid it out as is still wanted. */
    void setTree(FlamePicture laidOut, FlamePicture.Framing framing) {
        if (twin != null || layoutJob.busyProperty().get() || canvas.getWidth() < 1 || !framing.equals(framing())) {
            setTree(laidOut.tree());
        } else {
            side = new FlamePicture.Side(laidOut.tree(), 1);
            showLaidOut(laidOut);
        }
    }

    private void showLaidOut(FlamePicture laidOut) {
        picture.set(laidOut);
        Runnable next = afterLayout;
        afterLayout = null;
        if (next != null) {
            next.run();
        }
    }

    private void scrollToZoomed() {
        FlamePicture shown = Objects.requireNonNull(picture.get());
        int line = shown.fold().line(shown.tree().depth(shown.zoomed()));
        scroll.set(Math.max(0, line - LINES_OF_CONTEXT) * FlameGeometry.LINE);
    }

    private void paint(Surface graphics, double width, double height, Palette palette) {
        FlameGeometry geometry = geometry();
        if (geometry != null) {
            painter.paint(graphics, geometry, style, colors(), palette);
        }
    }

    /** Outlines are nodes above the canvas, so that a hover paints nothing. */
    private void place(Region outline, @Nullable List<Step> path) {
        FlameGeometry geometry = geometry();
        Box box = boxOf(path);
        outline.setVisible(box != null);
        if (box != null && geometry != null) {
            outline.resizeRelocate(
                    geometry.left(box) - 1,
                    geometry.top(box) - 1,
                    geometry.width(box) + 2,
                    FlamePainter.BOX_HEIGHT + 2);
        }
    }

    private static @Nullable Box widest(FlamePicture shown, BiPredicate<CallTree, Integer> wanted) {
        Box widest = null;
        for (List<Box> row : shown.layout().rows()) {
            for (Box box : row) {
                if ((widest == null || box.width() > widest.width()) && wanted.test(shown.tree(), box.node())) {
                    widest = box;
                }
            }
        }
        return widest;
    }

    private static Region outline(String styleClass) {
        Region outline = new Region();
        outline.getStyleClass().add(styleClass);
        outline.setManaged(false);
        outline.setMouseTransparent(true);
        outline.setVisible(false);
        return outline;
    }
}
