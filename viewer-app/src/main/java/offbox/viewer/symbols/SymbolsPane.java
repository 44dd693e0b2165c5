package offbox.viewer.symbols;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import offbox.analysis.Analysis;
import offbox.analysis.query.Flaws;
import offbox.binaries.Binary;
import offbox.bytes.Bytes;
import offbox.perfdata.PerfData;
import offbox.sources.SymbolOptions;
import offbox.store.ProfileFile;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Dock;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import org.kordamp.ikonli.feather.Feather;

/** Each binary, where it was found, and where else to look. */
public final class SymbolsPane extends RecordingPane {
    private static final PseudoClass DROP_TARGET = PseudoClass.getPseudoClass("drop-target");
    private static final double FINDINGS_SHARE = 0.38;

    private final TableView<BinaryRow> table = BinaryTable.create();
    private final BinaryDetails findings = new BinaryDetails(state);
    private final Label summary = Labels.of("", "muted");
    private final Dock content = new Dock(table, Side.RIGHT, FINDINGS_SHARE);
    private final SourceBar sources;
    private final LatestJob job = new LatestJob();

    private final boolean resolvable;

    public SymbolsPane(RecordingState state) {
        super(state);
        Theme.addStylesheet(this, SymbolsPane.class, "symbols.css");
        getStyleClass().add("symbols-pane");
        resolvable = takesSymbols(state.source());
        sources = new SourceBar(state);
        content.dock(findings);
        HBox adders = new HBox(
                adder(Remedy.ARCHIVE),
                adder(Remedy.ROOT),
                adder(Remedy.FILE),
                adder(Remedy.FOLDER),
                Buttons.menu(
                        Feather.MORE_HORIZONTAL,
                        "More sources",
                        Stream.of(Remedy.KALLSYMS, Remedy.VMLINUX, Remedy.SERVER)
                                .map(remedy -> Buttons.item(remedy.text, () -> remedy.ask(this, state)))
                                .toArray(MenuItem[]::new)));
        adders.setDisable(!resolvable);
        setTop(new PaneToolbar(summary, PaneToolbar.spacer(), adders));
        setBottom(sources);
        table.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> findings.showBinary(row));
        acceptDrops();
        whenChanged(this::showProfile, state.analyzerProperty());
        whenChanged(this::showCosts, state.analysisProperty());
        whenChanged(() -> sources.refresh(hint()), state.sourceProperty(), state.loadingProperty());
    }

    /** Adds what was dropped. False if a recording is among it, which is for the window to open. */
    boolean drop(List<Path> dropped) {
        if (!resolvable || dropped.stream().anyMatch(SymbolsPane::isProfile)) {
            return false;
        }
        BackgroundWork.run(() -> dropped.stream().map(GivenSource::guess).toList(), this::add, BackgroundWork::report);
        return true;
    }

    /** False where loading again could change nothing: for standard input, and for a profile that has its names. */
    static boolean takesSymbols(RecordingSource source) {
        return !source.isStandardInput() && !isSaved(source.file());
    }

    private Button adder(Remedy remedy) {
        return Buttons.quiet(remedy.text, remedy.icon, () -> remedy.ask(this, state));
    }

    private void add(List<GivenSource> added) {
        SymbolOptions options = state.source().symbols();
        for (GivenSource source : added) {
            options = source.addedTo(options);
        }
        state.resolveAgain(options);
    }

    private void acceptDrops() {
        setOnDragOver(drag -> {
            if (resolvable && drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
                pseudoClassStateChanged(DROP_TARGET, true);
                drag.consume();
            }
        });
        setOnDragExited(drag -> pseudoClassStateChanged(DROP_TARGET, false));
        setOnDragDropped(drag -> {
            if (drop(drag.getDragboard().getFiles().stream().map(File::toPath).toList())) {
                drag.setDropCompleted(true);
                drag.consume();
            }
        });
    }

    private String hint() {
        if (!resolvable) {
            return state.source().isStandardInput()
                    ? "Standard input cannot be read twice. To add symbols, name them on the command line."
                    : "A saved profile keeps the names that it was saved with. To add symbols, open the recording.";
        }
        return state.loadingProperty().get()
                ? "Resolving…"
                : "Drop an archive, a folder, a binary, a debug file, a kallsyms file or a JIT map here.";
    }

    private void showProfile() {
        List<Binary> binaries = state.profile().binaries();
        findings.showDiagnostics(Flaws.of(state.profile()));
        summary.setText(BinaryRow.summary(binaries));
        Labels.show(getTop(), !binaries.isEmpty());
        Labels.show(sources, !binaries.isEmpty());
        setCenter(
                !binaries.isEmpty()
                        ? content
                        : new EmptyState(
                                        Feather.PACKAGE,
                                        "No binaries",
                                        "This profile does not say which programs and libraries its code was in.")
                                .command("perf record --call-graph dwarf -- COMMAND"));
    }

    private void showCosts() {
        Analysis analysis = state.analysis();
        job.submit(() -> BinaryRow.of(analysis), rows -> {
            BinaryRow selected = table.getSelectionModel().getSelectedItem();
            table.getSelectionModel().clearSelection();
            table.getItems().setAll(rows);
            table.sort();
            rows.stream()
                    .filter(row -> selected != null
                            && row.binary().recorded().equals(selected.binary().recorded()))
                    .findFirst()
                    .ifPresent(table.getSelectionModel()::select);
        });
    }

    private static boolean isProfile(Path file) {
        return isSaved(file) || PerfData.startsWithMagic(head(Files.isDirectory(file) ? file.resolve("data") : file));
    }

    private static boolean isSaved(Path file) {
        return ProfileFile.isSaved(head(file));
    }

    private static Bytes head(Path file) {
        try (InputStream in = Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
            return Bytes.of(in.readNBytes(16));
        } catch (IOException unreadable) {
            return Bytes.EMPTY;
        }
    }
}
