package offbox.viewer.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import offbox.analysis.Analysis;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.Annotation;
import offbox.annotate.AssemblySyntax;
import offbox.annotate.Charge;
import offbox.annotate.SourceFile;
import offbox.annotate.SourceLine;
import offbox.diagnostics.Failures;
import offbox.sources.TargetPaths;
import offbox.text.Units;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.state.NothingToShow;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.Halves;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Notices;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Source and assembly of the selected function, with their costs. */
public final class SourcePane extends RecordingPane {
    private final SourceModel model;
    private final Editor editor;
    private final LinkedCodeTables listing = new LinkedCodeTables(this::follow);
    private final FindBar find = new FindBar(List.of(listing.source, listing.instructions), this::requestFocus);
    private final Label name = Labels.of("", "strong");
    private final Label summary = Labels.of("", "muted");
    private final MenuButton files = new MenuButton();
    private final Label path = Labels.of("", "muted");
    private final Label binary = Labels.of("", "muted");
    private final Button edit =
            Buttons.icon(Feather.EXTERNAL_LINK, "Open the line in your editor (E)", this::openEditor);
    private final Button fixSource = Buttons.text("Locate…", Feather.FOLDER, this::locate);
    private final Segmented<AssemblySyntax> syntax;
    private final CodePanel sourceSide;
    private final CodePanel codeSide;
    private final SplitPane sides;
    private @Nullable Annotation shown;

    public SourcePane(RecordingState state) {
        this(state, new Editor(System.getenv(), System.getProperty("os.name")));
    }

    SourcePane(RecordingState state, Editor editor) {
        super(state);
        this.editor = editor;
        model = new SourceModel(state, this::show);
        Theme.addStylesheet(this, SourcePane.class, "source.css");
        syntax = new Segmented<>("Syntax", model.syntax)
                .option(AssemblySyntax.INTEL, "Intel")
                .option(AssemblySyntax.ATT, "AT&T");
        files.setMnemonicParsing(false);
        files.setMinWidth(Region.USE_PREF_SIZE);
        files.getStyleClass().add("quiet");
        path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        Button locate = Buttons.icon(Feather.FOLDER, "Locate this file", this::locate);
        locate.disableProperty().bind(listing.file.isNull());
        fixSource.getStyleClass().add("small");
        sourceSide = new CodePanel(listing.source, files, path, PaneToolbar.spacer(), locate, edit);
        codeSide = new CodePanel(listing.instructions, binary, PaneToolbar.spacer(), syntax);

        sides = new Halves(sourceSide, codeSide);
        setTop(toolbar());
        getTop().setVisible(false);
        Tables.setMenuItems(listing.source.view, () -> menu(listing.source));
        Tables.setMenuItems(listing.instructions.view, () -> menu(listing.instructions));
        addEventHandler(KeyEvent.KEY_PRESSED, this::onKey);
        addEventHandler(KeyEvent.KEY_TYPED, this::onTyped);
        listing.file.addListener(changed -> showFile(listing.file.get()));

        whenChanged(
                model::update,
                state.analysisProperty(),
                state.selectionProperty(),
                state.sourceProperty(),
                state.wantedLineProperty(),
                model.syntax);
    }

    @Override
    public void requestFocus() {
        if (shown == null) {
            super.requestFocus();
        } else {
            listing.active().view.requestFocus();
        }
    }

    @Override
    public void close() {
        model.close();
    }

    private PaneToolbar toolbar() {
        Button back = Buttons.icon(Feather.ARROW_LEFT, "Back to the caller (Backspace)", model::goBack);
        back.disableProperty().bind(model.canGoBack.not());
        Label stage = Labels.of("", "muted");
        stage.textProperty().bind(model.stage);
        summary.setMinWidth(Region.USE_PREF_SIZE);
        Button hottest = Buttons.quiet("Hottest line", Feather.ZAP, listing::goToHottest);
        return new PaneToolbar(back, name, summary, stage, PaneToolbar.spacer(), hottest, find);
    }

    private void show(SourceModel.Result result) {
        AnnotationRowSets sheets = result.sheets();
        Annotation annotation = sheets == null ? null : sheets.annotation();
        shown = result.analysis().total() == 0 ? null : annotation;
        Labels.show(getTop(), result.function() != FunctionTable.NONE);
        name.setText(
                result.function() == FunctionTable.NONE
                        ? ""
                        : result.analysis().functions().get(result.function()).name());
        summary.setText(annotation == null ? "" : summaryOf(annotation));
        if (sheets == null || shown == null) {
            setCenter(emptyState(result));
            return;
        }
        FunctionTable functions = result.analysis().functions();
        Buttons.named(name, functions.get(result.function()).fullName());
        binary.setText(functions.binaryName(result.function()));
        String arch = String.valueOf(result.analysis().profile().info().arch());
        Labels.show(syntax, arch.matches("x86.*|amd64|i.86"));
        codeSide.showProblem(shown.codeProblem(), state);
        setCenter(sides);
        listing.show(sheets, state.wantedLineProperty().get());
        state.wantedLineProperty().set(null);
        showFile(listing.file.get());
        if (isFocused()) {
            requestFocus();
        }
    }

    private EmptyState emptyState(SourceModel.Result result) {
        if (result.analysis().total() == 0) {
            return NothingToShow.of(state);
        }
        return result.analysis().profile().binaries().isEmpty()
                ? new EmptyState(
                                Feather.CODE,
                                "This profile has only names",
                                "Source and instructions need addresses, which a perf.data has:")
                        .command("perf record --call-graph dwarf -- COMMAND")
                : new EmptyState(
                        Feather.CODE,
                        name.getText() + " is not code",
                        "Select a function in any pane to see its source.");
    }

    private static String summaryOf(Annotation annotation) {
        Analysis analysis = annotation.analysis();
        Charge charge = annotation.charge();
        return charge.total() == 0
                ? "no cost under these filters"
                : "self " + analysis.measure().format(charge.self()) + " · total "
                        + analysis.measure().format(charge.total()) + " · "
                        + Units.percent(charge.total(), analysis.total()) + " of all";
    }

    private void showFile(@Nullable SourceFile file) {
        if (shown == null) {
            return;
        }
        Annotation annotation = shown;
        Labels.show(files, annotation.files().size() > 1);
        files.setText(Units.count(annotation.files().size(), "file"));
        files.getItems().clear();
        for (SourceFile each : annotation.files()) {
            String share = Units.percent(each.total(), annotation.charge().total());
            files.getItems()
                    .add(Buttons.item(TargetPaths.name(each.path()) + "  " + share, () -> listing.choose(each)));
        }
        Path found = file == null ? null : file.found();
        path.setText(file == null ? "No source" : found == null ? file.path() : found.toString());
        Buttons.named(path, file == null ? "No source" : "Built from " + file.path());
        edit.setDisable(found == null);

        if (file == null) {
            sourceSide.showProblem(annotation.whyNoLines(), state);
        } else {
            String advice = found == null
                    ? "Locate it once, and the files around it are found too."
                    : "If so, locate the version that was built.";
            sourceSide.showProblem(file.problem(), advice, List.of(fixSource));
        }
        find.search();
    }

    private void locate() {
        SourceFile file = listing.file.get();
        if (file != null) {
            FileDialogs.open(this, "Locate " + file.path()).ifPresent(picked -> model.locate(file.path(), picked));
        }
    }

    private void openEditor() {
        SourceFile file = listing.file.get();
        Path found = file == null ? null : file.found();
        SourceLine place = listing.place.get();
        if (found == null) {
            Notices.problem(this, "There is no source file to open.");
            return;
        }
        BackgroundWork.run(
                () -> {
                    editor.open(found, place == null ? 1 : place.line());
                    return found;
                },
                opened -> {},
                failure -> Notices.problem(this, Failures.explain(failure)));
    }

    private void follow(Charge.Callee callee) {
        if (shown != null) {
            model.follow(shown, callee);
        }
    }

    private List<MenuItem> menu(CodeTable table) {
        List<MenuItem> items = new ArrayList<>();
        CodeRow row = table.selected();
        if (row != null && shown != null) {
            for (Charge.Callee callee :
                    row.charge().callees().stream().limit(10).toList()) {
                String calleeName =
                        shown.analysis().functions().get(callee.function()).name();
                String share = Units.percent(callee.total(), shown.charge().total());
                items.add(Buttons.item("Go to " + calleeName + " (" + share + ")", () -> follow(callee)));
            }
        }
        MenuItem open = Buttons.item("Open in editor", this::openEditor);
        open.setDisable(edit.isDisabled());
        items.add(open);
        return items;
    }

    private void onKey(KeyEvent key) {
        if (key.getCode() == KeyCode.F3) {
            find.step(key.isShiftDown() ? -1 : 1);
            key.consume();
        } else if (isCommand(key)) {
            switch (key.getCode()) {
                case H -> listing.goToHottest();
                case E -> openEditor();
                case BACK_SPACE -> model.goBack();
                default -> {}
            }
        }
    }

    /** By the character, as keyboards have it in many places. */
    private void onTyped(KeyEvent key) {
        if (key.getCharacter().equals("/") && isCommand(key)) {
            find.requestFocus();
            key.consume();
        }
    }

    private static boolean isCommand(KeyEvent key) {
        return !(key.getTarget() instanceof TextInputControl) && !key.isShortcutDown() && !key.isAltDown();
    }
}
