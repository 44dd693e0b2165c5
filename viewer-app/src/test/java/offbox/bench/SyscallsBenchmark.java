package offbox.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TableView;
import javafx.stage.Stage;
import offbox.analysis.Analyzer;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import offbox.viewer.intervals.IntervalsPane;
import offbox.viewer.jobs.Idle;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Theme;

/**
 * Times the Syscalls pane alone on a million calls, from a change to the picture that software has rendered. Every
 * change keeps nearly all calls, which is the slowest case. It needs no display.
 */
public final class SyscallsBenchmark {
    private static final int ROUNDS = 11;
    private static final long POLL_NANOS = 1_000_000;
    private static final int DURATION_COLUMN = 5;
    private static final long LENGTH = SyntheticProfiles.LENGTH;

    private final RecordingState state;
    private final Scene scene;

    private SyscallsBenchmark() {
        Analyzer calls = new Analyzer(new SyntheticProfiles(20_000, 16).syscalls(1_000_000));
        state = Stopwatch.onUi(() -> new RecordingState(RecordingSource.of(Path.of("generated")), calls));
        scene = Stopwatch.onUi(() -> {
            Theme.LIGHT.install();
            Stage stage = new Stage();
            stage.setScene(new Scene(new IntervalsPane(state, IntervalKind.SYSCALL), 1600, 800));
            Theme.LIGHT.applyTo(stage.getScene());
            stage.show();
            return stage.getScene();
        });
        renderAfter(() -> {});
    }

    public static void main(String[] arguments) {
        WindowBenchmark.HEADLESS.forEach(System::setProperty);
        Platform.startup(() -> {});
        try {
            new SyscallsBenchmark().run();
        } finally {
            Platform.exit();
        }
    }

    private void run() {
        System.out.printf("%-44s %7s %7s %7s%n", "milliseconds", "first", "median", "max");
        zoomAndFilter("together: ");
        renderAfter(() -> List.of("Lanes", "Each call").forEach(text -> press(scene, text)));
        renderAfter(() -> Tables.sortDescending((TableView<?>) scene.lookup("#call-list"), DURATION_COLUMN));
        zoomAndFilter("lanes, sorted list: ");
    }

    private void zoomAndFilter(String layout) {
        List<String> names = state.profile().syscalls().names();
        measure(layout + "zoom", round -> state.visibleRangeProperty().set(new TimeRange(round + 1, LENGTH - round)));
        measure(
                layout + "filter by time",
                round -> state.update(query -> Query.DEFAULT.withTime(new TimeRange(round + 1, LENGTH))));
        measure(
                layout + "filter by duration",
                round -> filter(Filter.NONE.withDuration(IntervalKind.SYSCALL, DurationRange.atLeast(round + 1))));
        measure(layout + "filter by name", round -> {
            String dropped = names.get(round % names.size());
            filter(Filter.NONE.withLabel(
                    LabelKeys.SYSCALL_NAME,
                    Set.copyOf(
                            names.stream().filter(name -> !name.equals(dropped)).toList())));
        });
        renderAfter(() -> filter(Filter.NONE));
    }

    private void filter(Filter filter) {
        state.update(query -> Query.DEFAULT.withFilter(filter));
    }

    static void press(Scene scene, String text) {
        scene.getRoot().lookupAll("*").stream()
                .filter(node -> node instanceof ButtonBase button && text.equals(button.getText()))
                .map(ButtonBase.class::cast)
                .findAny()
                .orElseThrow()
                .fire();
    }

    private void renderAfter(Runnable change) {
        Platform.runLater(change);
        while (!Stopwatch.onUi(Idle::layOutAndCheck)) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        Stopwatch.onUi(() -> scene.snapshot(null));
    }

    private void measure(String name, IntConsumer change) {
        long[] millis = new long[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            int step = round;
            long start = System.nanoTime();
            renderAfter(() -> change.accept(step));
            millis[round] = (System.nanoTime() - start) / 1_000_000;
        }
        long first = millis[0];
        Arrays.sort(millis);
        System.out.printf("%-44s %7d %7d %7d%n", name, first, millis[ROUNDS / 2], millis[ROUNDS - 1]);
    }
}
