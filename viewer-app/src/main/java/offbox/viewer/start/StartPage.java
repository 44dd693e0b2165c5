package offbox.viewer.start;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.image.ImageView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.viewer.compare.ComparePage;
import offbox.viewer.state.Load;
import offbox.viewer.state.Page;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.Workbench;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.CommandLineBox;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Logo;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Scroller;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Offers to open, compare or record, the examples, the recent files, and the perf lines to copy. */
public final class StartPage extends Scroller implements Page {
    private static final int MOST_RECENT_FILES = 5;

    private final Workbench workbench;

    public StartPage(Workbench workbench) {
        this.workbench = workbench;
        HBox lists = new HBox(Spacing.L);
        Path examples = Path.of(System.getProperty("offbox.home", ""), "examples");
        if (Files.exists(examples.resolve("before.data"))) {
            lists.getChildren().add(examples(examples));
        }
        lists.getChildren().add(recentFiles());
        VBox column = new VBox(Spacing.L, welcome(), lists, recipes());
        column.setMaxSize(980, USE_PREF_SIZE);
        StackPane centred = new StackPane(column);
        centred.setPadding(new Insets(Spacing.L, Spacing.XL, Spacing.XL, Spacing.XL));
        setContent(centred);
        setFitToHeight(true);
        Theme.addStylesheet(this, StartPage.class, "start.css");
    }

    @Override
    public String title() {
        return "Start";
    }

    @Override
    public Node node() {
        return this;
    }

    private Node welcome() {
        ImageView logo = new ImageView(Logo.image(128));
        logo.setFitWidth(64);
        logo.setFitHeight(64);
        Button open = Buttons.text("Open…", Feather.FOLDER, workbench::askToOpen);
        open.getStyleClass().add("accent");
        VBox title = new VBox(
                Labels.of("Offbox", "product-name"),
                Labels.of("Open a perf.data from any Linux machine, or drop one here.", "muted"));
        title.setAlignment(Pos.CENTER_LEFT);
        HBox welcome = new HBox(
                Spacing.S,
                logo,
                title,
                PaneToolbar.spacer(),
                open,
                Buttons.text("Compare…", Feather.COLUMNS, workbench::askToCompare),
                Buttons.text("Record…", Feather.DISC, workbench::record));
        HBox.setMargin(logo, new Insets(0, Spacing.S, 0, 0));
        welcome.setAlignment(Pos.CENTER_LEFT);
        welcome.getStyleClass().add("welcome");
        return welcome;
    }

    private Node examples(Path folder) {
        Path before = folder.resolve("before.data");
        Runnable compare = () -> workbench.add(new ComparePage(
                workbench,
                Load.start(workbench.sourceOf(before)),
                Load.start(workbench.sourceOf(folder.resolve("after.data"))),
                Query.DEFAULT));
        return panel(
                "Examples",
                List.of(
                        entry(
                                Feather.CPU,
                                "CPU time",
                                "A tile server with five threads and a stall every second",
                                () -> workbench.open(before, PaneId.FLAME, Query.DEFAULT)),
                        entry(Feather.COLUMNS, "A regression", "The same server before and after a change", compare),
                        entry(
                                Feather.CLOCK,
                                "Slow system calls",
                                "Which calls took long, and which code made them",
                                () -> workbench.open(folder.resolve("syscalls.data"), PaneId.SYSCALLS, Query.DEFAULT)),
                        entry(
                                Feather.PAUSE_CIRCLE,
                                "Waiting",
                                "Threads that queue for a lock, and who wakes them",
                                () -> workbench.open(
                                        folder.resolve("waits.data"),
                                        PaneId.FLAME,
                                        Query.DEFAULT.withCost(CostKind.OFF_CPU))),
                        entry(
                                Feather.GIT_BRANCH,
                                "Slow requests",
                                "What they wait for, through a lock to the thread that holds it",
                                () -> workbench.open(folder.resolve("causes.data"), PaneId.SPANS, Query.DEFAULT))));
    }

    private Node recentFiles() {
        List<Node> entries = new ArrayList<>();
        for (Path file : workbench.settings().recentFiles()) {
            if (entries.size() < MOST_RECENT_FILES) {
                entries.add(entry(
                        Feather.FILE,
                        String.valueOf(file.getFileName()),
                        String.valueOf(file.getParent()),
                        () -> workbench.open(file)));
            }
        }
        return panel(
                "Recent",
                entries.isEmpty()
                        ? List.of(Labels.wrapping("The recordings that you open will be listed here.", "muted"))
                        : entries);
    }

    private static Node recipes() {
        Facts lines = new Facts()
                .add("CPU time", recipe(CostKind.PERIOD.howToRecord()))
                .add("System calls", recipe(CostKind.SYSCALL_TIME.howToRecord()))
                .add("Waiting", recipe(CostKind.WALL.howToRecord()))
                .add("Then its symbols", recipe("perf archive"));
        lines.getChildren().forEach(cell -> GridPane.setValignment(cell, VPos.CENTER));
        lines.getStyleClass().add("recipes");
        return panel("Record on the target, then copy perf.data and perf.data.tar.bz2 here", List.of(lines));
    }

    private static Node recipe(String command) {
        CommandLineBox box = new CommandLineBox(command);
        GridPane.setHgrow(box, Priority.ALWAYS);
        return box;
    }

    private static Node entry(Ikon icon, String title, String description, Runnable action) {
        HBox content = new HBox(
                Spacing.M,
                new FontIcon(icon),
                new VBox(Labels.of(title, "strong"), Labels.of(description, "muted", "small-text")));
        content.setAlignment(Pos.CENTER_LEFT);
        Button entry = new Button(null, content);
        entry.getStyleClass().addAll("quiet", "entry");
        entry.setAccessibleText(title);
        entry.setMinWidth(0);
        entry.setMaxWidth(Double.MAX_VALUE);
        entry.setOnAction(event -> action.run());
        return entry;
    }

    private static Node panel(String title, List<Node> content) {
        VBox panel = new VBox(Labels.of(title, "section-title"), new VBox(content.toArray(Node[]::new)));
        panel.getStyleClass().add("panel");
        panel.setPrefWidth(400);
        HBox.setHgrow(panel, Priority.ALWAYS);
        return panel;
    }
}
