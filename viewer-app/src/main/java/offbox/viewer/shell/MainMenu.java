package offbox.viewer.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import offbox.export.ExportFormat;
import offbox.viewer.compare.ComparePage;
import offbox.viewer.help.AboutPage;
import offbox.viewer.help.ManualPage;
import offbox.viewer.query.MyCodeSwitch;
import offbox.viewer.start.StartPage;
import offbox.viewer.state.NothingToShow;
import offbox.viewer.state.Page;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Menus;
import offbox.viewer.widgets.Notices;
import org.jspecify.annotations.Nullable;

/** The menus, which also carry the window's shortcuts. */
final class MainMenu extends MenuBar {
    private final MainWindow window;
    private final List<MenuItem> needRecording = new ArrayList<>();
    private final MenuItem comparisonPage =
            item("Export comparison as web page…", null, () -> comparison().ifPresent(ComparePage::exportWebPage));

    MainMenu(MainWindow window) {
        this.window = window;
        getMenus()
                .addAll(
                        menu("_File", fileItems()),
                        menu("_Edit", editItems()),
                        menu("_View", viewItems()),
                        menu("_Help", helpItems()));
        setMinWidth(USE_PREF_SIZE);
    }

    private Menu menu(String title, List<MenuItem> items) {
        Menu menu = new Menu(title, null, items.toArray(MenuItem[]::new));
        // Disabled only while in sight: a disabled item's shortcut would stay dead after the recording has loaded.
        menu.setOnShowing(event -> {
            needRecording.forEach(item -> item.setDisable(window.recording().isEmpty()));
            comparisonPage.setVisible(comparison().isPresent());
        });
        menu.setOnHidden(event -> needRecording.forEach(item -> item.setDisable(false)));
        return menu;
    }

    private List<MenuItem> fileItems() {
        Menu export = new Menu("Export");
        export.getItems()
                .addAll(
                        ofRecording(
                                "Flame graph as SVG…",
                                "Shortcut+E",
                                view -> view.flame().exportSvg()),
                        ofRecording(
                                "Flame graph as PNG…",
                                null,
                                view -> view.flame().exportPng()),
                        new SeparatorMenuItem());
        export.getItems().add(ofRecording("Folded stacks…", null, RecordingView::exportFolded));
        for (ExportFormat format : ExportFormat.values()) {
            if (format != ExportFormat.OFFBOX) {
                export.getItems().add(ofRecording(format.label() + "…", null, view -> view.export(format)));
            }
        }
        needRecording.add(export);
        return List.of(
                item("Open…", "Shortcut+O", window::askToOpen),
                recentMenu(),
                item("Record…", "Shortcut+N", window::record),
                new SeparatorMenuItem(),
                item("Compare…", "Shortcut+Shift+O", window::askToCompare),
                item("Compare many runs…", null, () -> ComparePage.ask(window, this, null)),
                ofRecording(
                        "Compare two time ranges",
                        null,
                        view -> window.add(ComparePage.ofRanges(window, view.state()))),
                new SeparatorMenuItem(),
                ofPage("Reload", "Shortcut+R", Page::reload),
                ofRecording("Save profile…", "Shortcut+S", view -> view.export(ExportFormat.OFFBOX)),
                export,
                comparisonPage,
                ofRecording("Pack with its binaries…", null, RecordingView::pack),
                new SeparatorMenuItem(),
                ofPage("Close tab", "Shortcut+W", window::close),
                item("Quit", "Shortcut+Q", () -> window.stage().close()));
    }

    private List<MenuItem> editItems() {
        return List.of(
                ofRecording("Undo", "Shortcut+Z", view -> view.state().history().undo()),
                ofRecording(
                        "Redo",
                        "Shortcut+Shift+Z",
                        view -> view.state().history().redo()),
                ofRecording(
                        "Remove all filters",
                        "Shortcut+Shift+X",
                        view -> view.state().update(NothingToShow::unfiltered)),
                new SeparatorMenuItem(),
                ofRecording("Add a note on the function…", "Shortcut+Shift+N", RecordingView::noteOnFunction),
                ofRecording(
                        "Add a note on the time range…",
                        "Shortcut+Shift+T",
                        view -> view.state().notebook().noteOnTime(view)),
                new SeparatorMenuItem(),
                ofPage("Search", "Shortcut+F", Page::focusSearch),
                ofRecording(
                        "Copy as command line", "Shortcut+Shift+C", view -> Notices.copy(view, view.commandLine())));
    }

    private List<MenuItem> viewItems() {
        List<MenuItem> items = new ArrayList<>();
        for (PaneId pane : PaneId.values()) {
            items.add(ofRecording(
                    pane.title(), pane.shortcut(), view -> view.state().show(pane)));
        }
        items.add(new SeparatorMenuItem());
        items.add(ofRecording("Name this view…", "Shortcut+D", RecordingView::nameView));
        items.add(namedViews());
        items.add(new SeparatorMenuItem());
        items.add(ofRecording(
                "Just my code", "Shortcut+M", view -> MyCodeSwitch.toggle(view.state(), window.settings())));
        items.add(ofRecording("Show or hide the second pane", "Shortcut+J", RecordingView::toggleSecondPane));
        items.add(ofRecording("Show or hide the details", "Shortcut+I", RecordingView::toggleDetails));
        items.add(new SeparatorMenuItem());
        items.add(item("Next tab", "Shortcut+Page Down", () -> window.tabs().step(1)));
        items.add(item("Previous tab", "Shortcut+Page Up", () -> window.tabs().step(-1)));
        items.add(new SeparatorMenuItem());
        items.addAll(Menus.choice(
                window.themeProperty(), List.of(Theme.values()), theme -> theme == Theme.DARK ? "Dark" : "Light"));
        return items;
    }

    private List<MenuItem> helpItems() {
        return List.of(
                item("Manual", "Shift+F1", () -> window.add(new ManualPage())),
                item("Shortcuts", "F1", () -> window.add(new ShortcutsPage(getMenus()))),
                item("Start page", null, () -> window.add(new StartPage(window))),
                new SeparatorMenuItem(),
                item("About Offbox", null, () -> window.add(new AboutPage())));
    }

    private Menu recentMenu() {
        Menu menu = new Menu("Open recent", null, new MenuItem());
        menu.setOnShowing(event -> {
            List<MenuItem> items = new ArrayList<>();
            window.settings()
                    .recentFiles()
                    .forEach(file -> items.add(Buttons.item(file.toString(), () -> window.open(file))));
            MenuItem clear = Buttons.item("Clear the list", window.settings()::clearRecentFiles);
            clear.setDisable(items.isEmpty());
            items.add(clear);
            menu.getItems().setAll(items);
        });
        return menu;
    }

    private Menu namedViews() {
        Menu menu = new Menu("Named views", null, new MenuItem());
        menu.setOnShowing(event -> window.recording()
                .map(RecordingState::notebook)
                .ifPresent(notebook -> {
                    menu.getItems()
                            .setAll(notebook.content().views().stream()
                                    .map(view -> Buttons.item(view.name(), () -> notebook.open(view)))
                                    .toList());
                    if (menu.getItems().isEmpty()) {
                        menu.getItems().add(new MenuItem("None yet"));
                        menu.getItems().get(0).setDisable(true);
                    }
                }));
        needRecording.add(menu);
        return menu;
    }

    private MenuItem ofRecording(String text, @Nullable String shortcut, Consumer<RecordingView> action) {
        MenuItem item = item(text, shortcut, () -> window.recordingView().ifPresent(action));
        needRecording.add(item);
        return item;
    }

    private Optional<ComparePage> comparison() {
        return window.tabs().currentProperty().get() instanceof ComparePage page ? Optional.of(page) : Optional.empty();
    }

    private MenuItem ofPage(String text, String shortcut, Consumer<Page> action) {
        return item(
                text,
                shortcut,
                () -> Optional.ofNullable(window.tabs().currentProperty().get()).ifPresent(action));
    }

    private static MenuItem item(String text, @Nullable String shortcut, Runnable action) {
        MenuItem item = Buttons.item(text, action);
        if (shortcut != null) {
            item.setAccelerator(KeyCombination.valueOf(shortcut));
        }
        return item;
    }
}
