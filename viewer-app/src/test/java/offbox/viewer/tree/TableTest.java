package offbox.viewer.tree;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableView;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.cli.Run;
import offbox.load.input.LoadOptions;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.sources.SymbolOptions;
import offbox.testing.Checkout;
import offbox.testing.Profiles;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.FxTest;

/** What the tests of the call tree and of the functions pane share. */
public abstract class TableTest extends FxTest {
    protected static final Path EXAMPLE = Checkout.example("before.data");

    /** A time range, two threads and a transform of the example before.data. */
    protected static final Query NARROWED = Query.DEFAULT
            .withTime(new TimeRange(2_000_000_000, 6_500_000_000L))
            .withThreads(ThreadFilter.ALL.withComms(Set.of("render-1", "encoder")))
            .plus(Transform.merge(FunctionRef.parse("render_tile")));

    protected static RecordingSource example() {
        return new RecordingSource(EXAMPLE, LoadOptions.of(SymbolOptions.DEFAULT));
    }

    /** Of the clock's samples 3 are in work and 1 in load. Of the page faults 20 are in load, and none in work. */
    protected static Profile twoEvents() {
        Profile names = Profiles.folded("main;work 1", "main;load 1");
        SampleTable.Builder samples = new SampleTable.Builder(0);
        int work = names.samples().stack(0);
        int load = names.samples().stack(1);
        samples.add(1, 0, 0, 0, 3, work, StackQuality.COMPLETE);
        samples.add(2, 0, 0, 0, 1, load, StackQuality.COMPLETE);
        samples.add(3, 0, 0, 1, 20, load, StackQuality.COMPLETE);
        return new Profile.Builder(names.info(), names.stacks(), samples.build())
                .events(List.of(
                        names.events().get(0), new Event("page-faults/period=20/", Event.Kind.COUNTER, 0, 20, null)))
                .threads(names.threads())
                .binaries(names.binaries())
                .build();
    }

    /** What the button with this name exports. */
    protected final List<String> exported(String button, Path folder) throws IOException {
        answers.add(folder.resolve("out.csv"));
        settle();
        clickOn(named(button));
        settle();
        return Files.readAllLines(folder.resolve("out.csv"));
    }

    @SuppressWarnings("unchecked") // The panes' tables all hold CostLines.
    protected final TableView<CostLine> table(String name) {
        settle();
        return fx(() -> (TableView<CostLine>)
                lookup((Node node) -> node instanceof TableView && name.equals(node.getAccessibleText()))
                        .query());
    }

    /** "name TOTAL/SELF" for each row, from top to bottom. */
    protected final List<String> rows(String table) {
        TableView<CostLine> view = table(table);
        return fx(() -> view.getItems().stream().map(TableTest::describe).toList());
    }

    protected final String selectedRow(String table) {
        TableView<CostLine> view = table(table);
        return fx(() -> describe(view.getSelectionModel().getSelectedItem()));
    }

    /** The label with this text in a table. */
    protected final Node cell(String table, String text) {
        TableView<CostLine> view = table(table);
        return fx(() -> from(view)
                .lookup((Node node) -> node instanceof Labeled label && text.equals(label.getText()) && shows(node))
                .query());
    }

    protected static String selectedFunction(RecordingState state) {
        settle();
        return fx(() -> state.functions().get(state.selection().function()).name());
    }

    /** As {@link #rows}, from "offbox report --format csv" under a query. The names must need no quotes. */
    protected static List<String> report(Path file, Query query, String... options) {
        List<Object> arguments = new ArrayList<>(List.of("report", file, "--no-host", "--format", "csv"));
        arguments.addAll(List.of(options));
        arguments.addAll(query.flags());
        List<String> lines = Run.offbox(arguments.toArray()).lines();
        int name = List.of(lines.get(0).split(",", -1)).indexOf("symbol");
        return lines.stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells -> cells[name] + " " + cells[cells.length - 1] + "/" + cells[cells.length - 2])
                .toList();
    }

    private static String describe(CostLine row) {
        String name =
                row.function() < 0 ? "-" : row.functions().get(row.function()).fullName();
        return name + " " + row.total() + "/" + row.self();
    }

    private static boolean shows(Node node) {
        return node == null || (node.isVisible() && shows(node.getParent()));
    }
}
