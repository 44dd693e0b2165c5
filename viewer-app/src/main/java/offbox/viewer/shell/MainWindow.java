package offbox.viewer.shell;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import offbox.analysis.query.Query;
import offbox.analysis.tree.FunctionSearch;
import offbox.diagnostics.InputException;
import offbox.viewer.compare.ComparePage;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.record.RecordPage;
import offbox.viewer.settings.Settings;
import offbox.viewer.start.StartPage;
import offbox.viewer.state.Load;
import offbox.viewer.state.Page;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Workbench;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.Logo;
import offbox.viewer.widgets.Notices;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The window: menus, a tab for each page, and the page that is chosen. With no tab open it shows the start page. */
public final class MainWindow implements Workbench {
    static final String THEME = "theme";

    private final Stage stage;
    private final Settings settings;
    private final List<String> servers;
    private final FirstView.Parser viewParser;
    private final ObjectProperty<Theme> theme;
    private final BorderPane frame = new BorderPane();
    private final StackPane root = new StackPane(frame);
    private final PageTabs tabs = new PageTabs(this::close);
    private boolean savesSettings;

    /**
     * Builds the window without showing it.
     *
     * @param size null for the size that it had last
     * @param servers the debuginfod servers for every file that is opened here
     */
    public MainWindow(
            Stage stage,
            Settings settings,
            Theme theme,
            WindowRequest.@Nullable Size size,
            List<String> servers,
            FirstView.Parser viewParser) {
        this.stage = stage;
        this.viewParser = viewParser;
        this.settings = settings;
        this.servers = servers;
        this.theme = new SimpleObjectProperty<>(theme);
        Scene scene = size == null
                ? WindowSize.rememberedScene(stage, root, settings)
                : new Scene(root, size.width(), size.height());
        theme.applyTo(scene);
        Theme.addStylesheet(root, MainWindow.class, "shell.css");
        this.theme.addListener((property, old, chosen) -> {
            chosen.applyTo(scene);
            settings.set(THEME, chosen);
        });
        frame.setTop(titleBar());
        frame.setMinSize(0, 0);
        tabs.currentProperty().addListener((property, old, page) -> showPage(page));
        acceptDrops();
        stage.setScene(scene);

        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> tabs.pages().forEach(Page::close));
    }

    /** Shows the window. It writes its settings to disk only if {@code savesSettings}. */
    public void show(boolean savesSettings) {
        this.savesSettings = savesSettings;
        if (tabs.pages().isEmpty()) {
            showPage(null);
        }
        for (int pixels : new int[] {32, 128}) {
            stage.getIcons().add(Logo.image(pixels));
        }
        WindowSize.show(stage);
        settings.problem().ifPresent(problem -> Notices.problem(root, problem));
    }

    @Override
    public void open(Path file) {
        open(Load.start(sourceOf(file)), FirstView.DEFAULT);
    }

    @Override
    public void open(Path file, PaneId pane, Query query) {
        open(
                Load.start(sourceOf(file)),
                new FirstView(RecordingState.withIdleAside(query), pane.optionName(), FunctionSearch.NONE, null));
    }

    /** Opens a load that has started. */
    public void open(Load load, FirstView view) {
        Exports.protect(stage.getScene(), load.source().file());
        FileDialogs.startIn(
                stage.getScene(), load.source().file().toAbsolutePath().getParent());
        add(new RecordingPage(this, load, view));
    }

    @Override
    public RecordingSource sourceOf(Path file) {
        Exports.protect(stage.getScene(), file);
        return RecordingSource.of(file)
                .withSymbols(settings.symbolSources(file, servers))
                .withSourceFolders(settings.sourceFolders(file))
                .withLocatedSources(settings.locatedSources(file));
    }

    @Override
    public void add(Page page) {
        tabs.add(page);
    }

    @Override
    public void close(Page page) {
        tabs.remove(page);
        page.close();
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public void askToOpen() {
        FileDialogs.open(root, "Open a recording").ifPresent(this::open);
    }

    @Override
    public void askToCompare() {
        ComparePage.ask(this, root, recording().orElse(null));
    }

    @Override
    public void record() {
        add(new RecordPage(this));
    }

    /** The state of the recording in the chosen tab, once it has loaded. */
    public Optional<RecordingState> recording() {
        return recordingView().map(RecordingView::state);
    }

    Optional<RecordingView> recordingView() {
        return tabs.currentProperty().get() instanceof RecordingPage page ? page.view() : Optional.empty();
    }

    PageTabs tabs() {
        return tabs;
    }

    FirstView.Parser viewParser() {
        return viewParser;
    }

    ObjectProperty<Theme> themeProperty() {
        return theme;
    }

    Stage stage() {
        return stage;
    }

    Parent root() {
        return root;
    }

    /** For any thread but the UI's. */
    void saveSettings() {
        try {
            if (savesSettings) {
                settings.save();
            }
        } catch (IOException | InputException failure) {
            BackgroundWork.later(() -> Notices.problem(root, "The settings were not saved: " + failure.getMessage()));
        }
    }

    private Node titleBar() {
        Button themeSwitch = Buttons.icon(
                Feather.MOON,
                "Switch between light and dark",
                () -> theme.set(theme.get() == Theme.DARK ? Theme.LIGHT : Theme.DARK));
        ((FontIcon) themeSwitch.getGraphic())
                .iconCodeProperty()
                .bind(theme.map(now -> now == Theme.DARK ? Feather.SUN : Feather.MOON));
        HBox.setHgrow(tabs, Priority.ALWAYS);
        HBox bar = new HBox(new MainMenu(this), tabs, themeSwitch);
        bar.getStyleClass().add("title-bar");
        return bar;
    }

    private void showPage(@Nullable Page page) {
        // The scene would hold on to a closed page through the node that had the focus.
        root.requestFocus();
        frame.setCenter(page == null ? new StartPage(this) : page.node());
        stage.setTitle(page == null ? "Offbox" : page.title() + " – Offbox");
    }

    /** An archive that comes along with its recording gets no tab: the recording finds it. */
    void openDropped(List<Path> files) {
        for (Path file : files) {
            if (files.stream().noneMatch(other -> file.toString().startsWith(other + ".tar."))) {
                open(file);
            }
        }
    }

    private void acceptDrops() {
        root.setOnDragOver(drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
            }
        });
        root.setOnDragDropped(drop -> {
            openDropped(
                    drop.getDragboard().getFiles().stream().map(File::toPath).toList());
            drop.setDropCompleted(true);
        });
    }
}
