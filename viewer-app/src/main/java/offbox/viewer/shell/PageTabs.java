package offbox.viewer.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import offbox.viewer.state.Page;
import offbox.viewer.widgets.Buttons;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The open pages, as a row of tabs. */
final class PageTabs extends HBox {
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    private final List<Page> pages = new ArrayList<>();
    private final ObjectProperty<@Nullable Page> current = new SimpleObjectProperty<>();
    private final Consumer<Page> onClose;

    PageTabs(Consumer<Page> onClose) {
        this.onClose = onClose;
        getStyleClass().add("page-tabs");
        setMinWidth(0);
        current.addListener((property, old, page) -> {
            for (int i = 0; i < pages.size(); i++) {
                getChildren()
                        .get(i)
                        .pseudoClassStateChanged(CURRENT, pages.get(i).equals(page));
            }
        });
    }

    List<Page> pages() {
        return List.copyOf(pages);
    }

    ReadOnlyObjectProperty<@Nullable Page> currentProperty() {
        return current;
    }

    void add(Page page) {
        Button title = Buttons.named(new Button(page.title()), page.title());
        title.setMnemonicParsing(false);
        title.getStyleClass().setAll("page-title");
        title.setOnAction(event -> current.set(page));
        HBox tab = new HBox(title, Buttons.icon(Feather.X, "Close " + page.title(), () -> onClose.accept(page)));
        tab.getStyleClass().add("page-tab");
        tab.addEventFilter(MouseEvent.MOUSE_CLICKED, click -> {
            if (click.getButton() == MouseButton.MIDDLE) {
                onClose.accept(page);
            }
        });
        pages.add(page);
        getChildren().add(tab);
        current.set(page);
    }

    void remove(Page page) {
        int index = pages.indexOf(page);
        if (index < 0) {
            return;
        }
        pages.remove(index);
        getChildren().remove(index);
        if (page.equals(current.get())) {
            current.set(pages.isEmpty() ? null : pages.get(Math.min(index, pages.size() - 1)));
        }
    }

    void step(int direction) {
        if (!pages.isEmpty()) {
            current.set(pages.get(Math.floorMod(pages.indexOf(current.get()) + direction, pages.size())));
        }
    }
}
