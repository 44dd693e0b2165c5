package offbox.viewer.flame;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.shape.Rectangle;
import offbox.analysis.tree.CallTree.Step;
import offbox.viewer.widgets.Buttons;
import org.controlsfx.control.BreadCrumbBar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The way from the root to the zoomed node. It is empty while nothing is zoomed. */
public final class Breadcrumbs extends HBox {
    private static final int LAST_CRUMBS = 3;
    private static final int LONGEST_NAME = 24;

    private record Crumb(String name, List<Step> path) {}

    private final FlameView view;
    private List<Step> shown = List.of();

    public Breadcrumbs(FlameView view) {
        this.view = view;
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(0);
        setPrefWidth(0);
        HBox.setHgrow(this, Priority.ALWAYS);
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
        view.pictureProperty().addListener((property, old, picture) -> show(picture));
    }

    private void show(@Nullable FlamePicture picture) {
        List<Step> path = picture == null ? List.of() : picture.tree().path(picture.zoomed());
        if (path.equals(shown)) {
            return;
        }
        shown = path;
        getChildren().clear();
        if (picture != null && !path.isEmpty()) {
            BreadCrumbBar<Crumb> bar = new BreadCrumbBar<>(
                    BreadCrumbBar.buildTreeModel(crumbs(picture, path).toArray(Crumb[]::new)));
            bar.setAutoNavigationEnabled(false);
            bar.setCrumbFactory(item -> button(item.getValue(), item.isLeaf()));
            bar.setOnCrumbAction(event ->
                    view.zoomProperty().set(event.getSelectedCrumb().getValue().path()));
            bar.setAccessibleText("Zoom");
            getChildren().add(bar);
        }
    }

    private static List<Crumb> crumbs(FlamePicture picture, List<Step> path) {
        int[] nodes = picture.tree().lineage(picture.zoomed());
        int first = Math.max(1, nodes.length - LAST_CRUMBS);
        List<Crumb> crumbs = new ArrayList<>(List.of(new Crumb("all", List.of())));
        if (first > 1) {
            crumbs.add(new Crumb("…", path.subList(0, first - 1)));
        }
        for (int depth = first; depth < nodes.length; depth++) {
            crumbs.add(new Crumb(picture.tree().name(nodes[depth]), path.subList(0, depth)));
        }
        return crumbs;
    }

    private static Button button(Crumb crumb, boolean last) {
        String name = crumb.name();
        Button button =
                new Button(name.length() > LONGEST_NAME ? "…" + name.substring(name.length() - LONGEST_NAME) : name);
        button.setMnemonicParsing(false);
        button.setGraphic(
                crumb.path().isEmpty() ? new FontIcon(Feather.ZOOM_OUT) : new FontIcon(Feather.CHEVRON_RIGHT));
        button.getStyleClass().addAll("quiet", "flame-crumb", last ? "strong" : "muted");
        return Buttons.named(button, "Zoom to " + name);
    }
}
