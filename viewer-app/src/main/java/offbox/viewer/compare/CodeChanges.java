package offbox.viewer.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Side;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.Annotator;
import offbox.annotate.AssemblySyntax;
import offbox.annotate.SourceFinder;
import offbox.annotate.compare.CodeChange;
import offbox.annotate.compare.CodeComparison;
import offbox.annotate.compare.MeanAnnotation;
import offbox.annotate.compare.SideAnnotator;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Failures;
import offbox.diagnostics.Progress;
import offbox.profile.Function;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.source.SourcePane;
import offbox.viewer.source.Token;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.Halves;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import org.kordamp.ikonli.feather.Feather;

/** Source and assembly of the selected function, or else of the first that changed, with the costs of both sides. */
final class CodeChanges extends BorderPane {
    private final ComparisonState state;
    private final LatestJob job = new LatestJob();
    private final Label name = Labels.of("", "strong");
    private final Label summary = Labels.whole("", "muted");
    private final VBox problems = new VBox();
    private final CodeChangeTable source = new CodeChangeTable("Source", 46, Token::ofSource);
    private final CodeChangeTable instructions = new CodeChangeTable("Instructions", 58, Token::ofInstruction);
    private final Halves tables = new Halves(source.view(), instructions.view());
    private final Map<RecordingState, Session> sessions = new HashMap<>();

    /** An annotator, for as long as a side's profile and its sources stay the same. */
    private record Session(
            Analyzer analyzer, RecordingSource source, SideAnnotator annotator, Map<String, Path> located) {}

    CodeChanges(ComparisonState state) {
        this.state = state;
        Theme.addStylesheet(this, SourcePane.class, "source.css");
        tables.setDividerPositions(0.55);
        setTop(new VBox(
                new PaneToolbar(
                        name,
                        summary,
                        PaneToolbar.spacer(),
                        Labels.whole("Totals of each line, with what it calls", "muted", "small-text")),
                problems));
        setMinSize(0, 0);
        state.selectionProperty().addListener((property, old, selection) -> update());
        state.comparisonProperty().addListener((property, old, comparison) -> update());
        sceneProperty().addListener((property, old, scene) -> update());
    }

    void close() {
        job.cancel();
        sessions.values().forEach(session -> BackgroundWork.execute(session.annotator::close));
    }

    private void update() {
        Comparison comparison = state.comparison();
        if (comparison == null || getScene() == null) {
            job.cancel();
            return;
        }
        int function = state.selection().hasFunction()
                ? state.selection().function()
                : comparison.functions().stream()
                        .filter(row -> row.binary() != null && row.function().kind() == Function.Kind.NAMED)
                        .mapToInt(FunctionChange::id)
                        .findFirst()
                        .orElse(FunctionTable.NONE);
        name.setText(
                function == FunctionTable.NONE
                        ? ""
                        : comparison.functionTable().get(function).name());
        summary.setText("reading…");
        List<Session> both = Stream.of(Side.values()).map(this::session).toList();
        job.submit(
                () -> CodeComparison.of(
                        annotate(both, comparison, Side.BEFORE, function),
                        annotate(both, comparison, Side.AFTER, function)),
                code -> show(comparison, code),
                failure -> showNothing("The code cannot be shown", Failures.explain(failure)));
    }

    private static List<MeanAnnotation> annotate(List<Session> both, Comparison comparison, Side side, int function) {
        FunctionRef ref = function == FunctionTable.NONE ? null : comparison.ownName(side, function);
        Session session = both.get(side.ordinal());
        return ref == null
                ? List.of()
                : session.annotator.annotate(comparison, side, ref, AssemblySyntax.INTEL, session.located);
    }

    private Session session(Side side) {
        RecordingState recording = state.side(side);
        RecordingSource files = recording.source();
        Session known = sessions.get(recording);
        if (known != null && known.analyzer.equals(recording.analyzer()) && known.source.equals(files)) {
            return known;
        }
        if (known != null) {
            BackgroundWork.execute(known.annotator::close);
        }
        Session session = new Session(
                recording.analyzer(),
                files,
                new SideAnnotator(
                        state.compared(side).runs(),
                        new Annotator.Setup(null, files.symbols(), files.sourceFolders(), System.getenv()),
                        Progress.NONE),
                known == null ? new ConcurrentHashMap<>() : known.located);
        sessions.put(recording, session);
        return session;
    }

    private void show(Comparison comparison, List<CodeComparison> functions) {
        if (functions.isEmpty()) {
            showNothing(
                    name.getText().isEmpty() ? "No function has code" : name.getText() + " has no code to show",
                    "Select a function in any view to see its lines on both sides.");
            return;
        }
        double factor = comparison.scale().factor();
        List<CodeChangeTable.Section> lines = new ArrayList<>();
        List<CodeChangeTable.Section> blocks = new ArrayList<>();
        for (CodeComparison code : functions) {
            code.files()
                    .forEach(file -> lines.add(
                            new CodeChangeTable.Section(file.file().either().path(), CodeChange.of(file, factor))));
            code.blocks()
                    .forEach(block -> blocks.add(new CodeChangeTable.Section(
                            block.host() == null ? "Not inlined" : "Inlined into " + block.host(),
                            CodeChange.of(block, factor))));
        }
        source.show(lines, comparison.amounts(), "No debug information gives its lines.");
        instructions.show(blocks, comparison.amounts(), "No instructions.");
        summary.setText("total " + total(comparison, functions, Side.BEFORE) + " → "
                + total(comparison, functions, Side.AFTER));
        showProblem(functions.get(0));
        setCenter(tables);
    }

    private static String total(Comparison comparison, List<CodeComparison> functions, Side side) {
        return comparison.amounts().format(side, (double) functions.stream()
                .map(code -> code.sides().of(side))
                .filter(Objects::nonNull)
                .mapToLong(own -> own.charge().total())
                .sum());
    }

    private void showProblem(CodeComparison code) {
        problems.getChildren().clear();
        if (code.problems().isEmpty()) {
            return;
        }
        String all = code.problems().stream().map(Diagnostic::message).collect(Collectors.joining(" "));
        Label words = Buttons.named(Labels.of(code.problems().get(0).message()), all);
        HBox bar = new HBox(words, PaneToolbar.spacer());
        bar.getStyleClass().add("side-problem");
        for (Side side : Side.values()) {
            code.files().stream()
                    .filter(file -> file.problem() != null || !file.hasText(side))
                    .map(file -> file.file().of(side))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(file -> bar.getChildren()
                            .add(Buttons.text(
                                    "Locate the file " + side.label() + "…", null, () -> locate(side, file.path()))));
        }
        if (bar.getChildren().size() == 2) {
            bar.getChildren().add(Buttons.text("Symbols", null, () -> state.show(PaneId.SYMBOLS)));
        }
        problems.getChildren().add(bar);
    }

    private void locate(Side side, String path) {
        FileDialogs.open(this, "Locate " + path + " as it was " + side.label()).ifPresent(picked -> {
            session(side).located.put(path, picked);
            state.side(side).addSourceFolder(SourceFinder.folderFor(path, picked));
            update();
        });
    }

    private void showNothing(String title, String reason) {
        summary.setText("");
        problems.getChildren().clear();
        setCenter(new EmptyState(Feather.CODE, title, reason));
    }
}
