package offbox.viewer.help;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import offbox.diagnostics.Failures;
import offbox.diagnostics.InputException;
import offbox.viewer.state.Page;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Notices;
import offbox.viewer.widgets.Scroller;
import org.kordamp.ikonli.feather.Feather;

/** The manual that came with this Offbox: a list of its pages, and one of them. */
public final class ManualPage extends BorderPane implements Page {
    private static final String FIRST = "tour.md";

    private final Path folder = home().resolve("docs");
    private final ListView<Chapter> chapters = new ListView<>();
    private final Scroller scroll = new Scroller();

    private record Chapter(Path file, String title) {
        @Override
        public String toString() {
            return title;
        }
    }

    public ManualPage() {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".md")).toList()) {
                chapters.getItems()
                        .add(new Chapter(file, Files.readAllLines(file).get(0).replaceFirst("^# ", "")));
            }
        } catch (IOException missing) {
            setCenter(new EmptyState(Feather.BOOK_OPEN, "The manual cannot be read", "It belongs in " + folder + "."));
            return;
        }
        chapters.getItems()
                .sort(Comparator.comparing((Chapter chapter) -> !chapter.file().endsWith(FIRST))
                        .thenComparing(Chapter::title, String.CASE_INSENSITIVE_ORDER));
        chapters.setAccessibleText("Pages of the manual");
        chapters.getStyleClass().addAll("dense", "edge-to-edge");
        chapters.setPrefWidth(280);
        chapters.getSelectionModel()
                .selectedItemProperty()
                .addListener((property, old, chapter) -> display(chapter.file(), ""));
        setLeft(chapters);
        setCenter(scroll);
        chapters.getSelectionModel().selectFirst();
    }

    static Path home() {
        return Path.of(System.getProperty("offbox.home", "")).toAbsolutePath().normalize();
    }

    @Override
    public String title() {
        return "Manual";
    }

    @Override
    public Node node() {
        return this;
    }

    private void follow(Path from, String link) {
        String[] parts = link.split("#", 2);
        Path file = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]).normalize();
        chapters.getItems().stream()
                .filter(chapter -> chapter.file().equals(file))
                .forEach(chapters.getSelectionModel()::select);
        display(file, parts.length > 1 ? parts[1] : "");
    }

    private void display(Path file, String anchor) {
        try {
            MarkdownView view = new MarkdownView(file, link -> follow(file, link));
            StackPane page = new StackPane(view);
            page.setPadding(new Insets(Spacing.XL));
            scroll.setContent(page);
            scroll.setVvalue(0);
            view.heading(anchor).ifPresent(heading -> {
                scroll.applyCss();
                scroll.layout();
                scroll.setVvalue(heading.getLayoutY() / Math.max(1, page.getHeight() - scroll.getHeight()));
            });
        } catch (IOException unreadable) {
            Notices.problem(this, Failures.explain(InputException.unreadable(file, unreadable)));
        }
    }
}
