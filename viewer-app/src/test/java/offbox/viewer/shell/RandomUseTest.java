package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.skin.TableRowSkin;
import javafx.scene.layout.Region;
import offbox.analysis.Analyzer;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.analysis.tree.FunctionSearch;
import offbox.testing.Checkout;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.WindowTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded changes, often made before the last one has shown. Nothing may throw, and no row may stay blank. */
class RandomUseTest extends WindowTest {
    private static final int STEPS = Integer.getInteger("offbox.steps", 150);

    private final Random random = new Random(Long.getLong("offbox.seed", 1));

    @ParameterizedTest
    @ValueSource(strings = {"before.data", "syscalls.data", "waits.data"})
    void theWindowEndsUpShowingTheLastQuery(String example) {
        RecordingState state = open(Checkout.example(example));
        String status = status();
        for (int step = 0; step < STEPS; step++) {
            fx(() -> {
                change(state);
                return state;
            });
            if (random.nextInt(3) > 0) {
                settle();
                waitUntil("every row to get its cells", () -> rowsWithoutCells().isEmpty());
            }
        }

        onFx(() -> state.update(query -> Query.DEFAULT));

        assertThat(status()).isEqualTo(status);
    }

    private List<?> rowsWithoutCells() {
        return all(TableRow.class).stream()
                .filter(row -> !(row.getSkin() instanceof TableRowSkin))
                .toList();
    }

    private String status() {
        return texts().stream()
                .filter(text -> text.contains(" recorded  ·"))
                .findAny()
                .orElseThrow();
    }

    private void change(RecordingState state) {
        int function = random.nextInt(state.functions().size());
        FunctionRef ref = state.functions().ref(function);
        long length = state.profile().endNanos() - state.profile().startNanos();
        long from = random.nextLong(length);
        TimeRange range = new TimeRange(from, from + 1 + (length >> random.nextInt(14)));
        int tid = any(state.profile().threads()).tid();
        switch (random.nextInt(20)) {
            case 0, 1 -> state.update(query -> Query.DEFAULT);
            case 2 -> state.update(query -> query.withTime(range));
            case 3 -> state.update(query -> query.withThreads(ThreadFilter.ALL.withTids(Set.of(tid))));
            case 4 ->
                state.update(query -> query.plus(any(List.of(
                        Transform.drop(ref),
                        Transform.merge(ref),
                        Transform.focus(ref),
                        Transform.collapseRecursion(ref)))));
            case 5 -> state.update(query -> query.withSplit(any(Split.all())));
            case 6 ->
                state.update(query ->
                        query.withMeasure(any(state.analyzer().measures().offered())));
            case 7 -> state.searchProperty().set(new FunctionSearch(any(List.of("", "", "e", ref.name())), false));
            case 8, 9 -> state.select(state.functions(), function);
            case 10 -> state.visibleRangeProperty().set(random.nextBoolean() ? range : TimeRange.ALL);
            case 11 -> state.replaceProfile(new Analyzer(state.profile()));
            case 12 -> ((Region) window.root()).setPadding(new Insets(0, random.nextInt(300), random.nextInt(160), 0));
            case 13, 14 -> state.show(any(List.of(PaneId.values())));
            case 15, 16 -> any(all(ToggleButton.class)).fire();
            default -> all(TableView.class).forEach(this::scrollAndSelect);
        }
    }

    private void scrollAndSelect(TableView<?> table) {
        int row = random.nextInt(table.getItems().size() + 1);
        table.scrollTo(row);
        if (row < table.getItems().size() && random.nextBoolean()) {
            table.getSelectionModel().clearAndSelect(row);
        }
    }

    private <T extends Node> List<T> all(Class<T> type) {
        return lookup((Node node) -> type.isInstance(node)).queryAll().stream()
                .map(type::cast)
                .toList();
    }

    private <T> T any(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
