package offbox.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.ToggleButton;
import javafx.stage.Stage;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.analysis.tree.FunctionSearch;
import offbox.cli.ViewFlags;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.store.ProfileFile;
import offbox.viewer.flame.FlamePane;
import offbox.viewer.flamechart.FlameChartPane;
import offbox.viewer.heatmap.HeatMapPane;
import offbox.viewer.intervals.IntervalsPane;
import offbox.viewer.settings.Settings;
import offbox.viewer.shell.MainWindow;
import offbox.viewer.shell.WindowRequest;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Theme;
import offbox.viewer.timeline.TimelinePane;

/**
 * Drives the real window, at 1920×1080 with timeline, details and two panes in sight, on large generated profiles. It
 * needs no display. Arguments choose among the parts: samples, chart, panes, threads, syscalls and waits. The part
 * called memory is run only if asked for, under a small heap.
 */
public final class WindowBenchmark {
    private static final List<String> PARTS = List.of("samples", "chart", "panes", "threads", "syscalls", "waits");
    private static final int FILTERS = 15;
    private static final int GESTURES = 20;
    private static final long SECOND = 1_000_000_000;
    static final Map<String, String> HEADLESS = Map.of(
            "glass.platform", "Monocle",
            "monocle.platform", "Headless",
            "prism.order", "sw",
            "java.awt.headless", "true",
            "headless.geometry", "1920x1200-32");

    private final Stopwatch watch;
    private final Stage stage = Stopwatch.onUi(Stage::new);
    private final RecordingState state;

    /** Counts the cases of filters, so that each can differ from the same filter beside other panes. */
    private int cases;

    private WindowBenchmark(Path folder) throws IOException {
        // A tab needs a file to open. The large profiles then take this one's place.
        Path seed = folder.resolve("generated.offbox");
        try (OutputStream out = Files.newOutputStream(seed)) {
            ProfileFile.write(new SyntheticProfiles(100, 1).samples(1000), out);
        }
        MainWindow window = Stopwatch.onUi(() -> {
            Theme.LIGHT.install();
            return new MainWindow(
                    stage,
                    new Settings(folder),
                    Theme.LIGHT,
                    new WindowRequest.Size(1920, 1080),
                    List.of(),
                    ViewFlags::read);
        });
        watch = new Stopwatch(stage.getScene());
        watch.settleAfter(() -> {
            window.show(false);
            window.open(seed);
        });
        state = Stopwatch.onUi(() -> window.recording().orElseThrow());
        Files.delete(seed);
    }

    public static void main(String[] arguments) throws IOException {
        HEADLESS.forEach(System::setProperty);
        List<String> parts = arguments.length > 0 ? List.of(arguments) : PARTS;
        Platform.startup(() -> {});
        Path folder = Files.createTempDirectory("offbox-bench");
        try {
            WindowBenchmark benchmark = new WindowBenchmark(folder);
            for (String part : parts) {
                switch (part) {
                    case "samples" -> benchmark.samples();
                    case "chart" -> benchmark.chart();
                    case "panes" -> benchmark.panes();
                    case "threads" -> benchmark.threads();
                    case "syscalls" -> benchmark.syscalls();
                    case "waits" -> benchmark.waits();
                    case "memory" -> benchmark.memory();
                    default -> throw new IllegalArgumentException(part + " is not one of " + PARTS);
                }
            }
            benchmark.close();
        } finally {
            Platform.exit();
        }
        try (Stream<Path> settings = Files.list(folder)) {
            for (Path file : settings.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }

    /** A frame that was still to be rendered would fail as the toolkit ends. */
    private void close() {
        Stopwatch.onUi(() -> {
            stage.hide();
            return stage;
        });
    }

    private void samples() {
        open("5 million samples, 500,000 stacks, 64 threads", new SyntheticProfiles(500_000, 64).samples(5_000_000));
        filter("flame graph + tree: time filter", this::time);
        filter("flame graph + tree: half of the time", WindowBenchmark::halfOfTime);
        filter("flame graph + tree: thread filter", this::withoutThread);
        filter("flame graph + tree: half of the CPUs", WindowBenchmark::halfOfCpus);
        filter(
                "flame graph + tree: merge a function",
                step -> query -> query.plus(Transform.merge(state.functions().ref(20_000 + step))));
        filter(
                "flame graph + tree: drop a function",
                step -> query -> query.plus(Transform.drop(state.functions().ref(20_000 + step))));
        watch.measure(
                "flame graph + tree: search",
                FILTERS,
                step -> state.searchProperty().set(new FunctionSearch("step_1" + step, false)));
        watch.settleAfter(() -> state.searchProperty().set(FunctionSearch.NONE));
        Pointer flame = pointer(FlamePane.class);
        gesture("flame graph: hover", flame, step -> flame.move(sweep(step), 0.75));
        gesture("flame graph: zoom", flame, step -> flame.wheel(0.4, 0.9, inThenOut(step), true));
        timelineGestures();
        watch.measure("select a function", FILTERS, step -> state.select(state.functions(), 1 + step * 7919 % 20_000));
    }

    private void chart() {
        open("The flame chart of 5 million samples", new SyntheticProfiles(500_000, 64).samples(5_000_000));
        timelineGestures();
        watch.measure("flame chart: open", 0, step -> state.show(PaneId.CHART));
        Pointer chart = pointer(FlameChartPane.class);
        gesture("flame chart: hover", chart, step -> chart.move(sweep(step), 0.3));
        gesture("flame chart: zoom", chart, step -> chart.wheel(0.5, 0.3, inThenOut(step), true));
        watch.measure(
                "flame chart: pan",
                GESTURES,
                step -> state.visibleRangeProperty().set(new TimeRange(step * SECOND, (step + 10) * SECOND)));
        watch.measure(
                "flame chart: pan, with labels",
                GESTURES,
                step -> state.visibleRangeProperty()
                        .set(new TimeRange(step * SECOND / 200, (step + 10) * SECOND / 200)));
        filter("flame chart + tree: time filter", this::time);
        filter("flame chart + tree: thread filter", this::withoutThread);
        gesture("flame chart: scroll", chart, step -> chart.wheel(0.5, 0.5, -400, false));
        watch.settleAfter(() -> state.visibleRangeProperty().set(TimeRange.ALL));
    }

    private void panes() {
        open("The other panes, with a function selected", new SyntheticProfiles(500_000, 64).samples(5_000_000));
        watch.settleAfter(() -> state.select(state.functions(), 1));
        List<PaneId> others = List.of(PaneId.OVERVIEW, PaneId.FUNCTIONS, PaneId.SOURCE, PaneId.SYMBOLS, PaneId.HEATMAP);
        for (PaneId pane : others) {
            watch.measure(pane.title() + ": open", 0, step -> state.show(pane));
            filter(pane.title() + " + tree: time filter", this::time);
            filter(pane.title() + " + tree: thread filter", this::withoutThread);
        }
        watch.measure("switch between them", FILTERS, step -> state.show(others.get(step % others.size())));
        watch.settleAfter(() -> state.show(PaneId.HEATMAP));
        Pointer heat = pointer(HeatMapPane.class);
        gesture("Heat map: hover", heat, step -> heat.move(sweep(step), 0.5));

        watch.settleAfter(this::toggleSecondPane);
        // Showing the tree would put another pane in its place below, for all later cases.
        List<PaneId> all =
                Stream.of(PaneId.values()).filter(pane -> pane != PaneId.TREE).toList();
        watch.measure("one tall pane: switch", 2 * all.size(), step -> state.show(all.get(step % all.size())));
        watch.settleAfter(() -> state.show(PaneId.FUNCTIONS));
        filter("tall Functions: thread filter", this::withoutThread);
        watch.settleAfter(() -> state.show(PaneId.FLAME));
        watch.settleAfter(this::toggleSecondPane);
    }

    private void threads() {
        open(
                "5 million samples, 500,000 stacks, 5,000 threads",
                new SyntheticProfiles(500_000, 5000).samples(5_000_000));
        filter("flame graph + tree: time filter", this::time);
        filter("flame graph + tree: thread filter", this::withoutThread);
        timelineGestures();
        Pointer timeline = pointer(TimelinePane.class);
        gesture("timeline: scroll", timeline, step -> timeline.wheel(0.5, 0.5, -4000, false));
    }

    private void syscalls() {
        open("1 million system calls, 16 threads", new SyntheticProfiles(20_000, 16).syscalls(1_000_000));
        watch.measure("Syscalls: open", 0, step -> state.show(PaneId.SYSCALLS));
        filter("Syscalls + tree: time filter", this::time);
        filter(
                "Syscalls + tree: duration filter",
                step -> query -> query.withDuration(IntervalKind.SYSCALL, DurationRange.atLeast(310 + 50L * step)));
        filter(
                "Syscalls + tree: name filter",
                step -> query -> query.withLabel(LabelKeys.SYSCALL_NAME, allCallsBut(step)));
        Pointer chart = pointer(IntervalsPane.class);
        gesture("Syscalls: hover", chart, step -> chart.move(sweep(step), 0.6));
        timelineGestures();
        watch.measure("Each call: open", 0, step -> SyscallsBenchmark.press(stage.getScene(), "Each call"));
        watch.measure(
                "Each call: select a late one",
                FILTERS,
                step -> state.select(
                        Selection.ofInterval(state.profile(), IntervalKind.SYSCALL, 999_000 - 7919 * step)));
        filter("Each call + tree: time filter", this::time);
    }

    private void waits() {
        open("1 million waits, 64 threads", new SyntheticProfiles(20_000, 64).waits(1_000_000));
        UnaryOperator<Query> onPath = query -> query.withCost(CostKind.CRITICAL_PATH);
        watch.measure("critical path: choose", 0, step -> state.update(onPath));
        filter(
                "critical path: time filter",
                step -> query -> onPath.apply(time(step).apply(query)));
        filter(
                "critical path: thread filter",
                step -> query -> onPath.apply(withoutThread(step).apply(query)));
        watch.settleAfter(() -> state.show(PaneId.FUNCTIONS));
        filter(
                "its Functions + tree: thread filter",
                step -> query -> onPath.apply(withoutThread(step).apply(query)));
        watch.measure("Waits: open", 0, step -> state.show(PaneId.WAITS));
        filter("Waits + tree: time filter", this::time);
        filter("Waits + tree: thread filter", this::withoutThread);
    }

    private void memory() {
        open("2 million samples, 400,000 stacks, 64 threads", new SyntheticProfiles(400_000, 64).samples(2_000_000));
        watch.settleAfter(() -> state.select(state.functions(), 1));
        List<Split> splits = Split.all();
        for (PaneId pane : PaneId.values()) {
            watch.settleAfter(() -> state.show(pane));
            watch.measure(
                    pane.title() + ": every split",
                    splits.size() - 1,
                    step -> state.update(query -> query.withSplit(splits.get(step))));
        }
        ManagementFactory.getMemoryMXBean().gc();
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.printf("%d of %d MB in use%n", heap.getUsed() >> 20, heap.getMax() >> 20);
    }

    private void open(String title, Profile profile) {
        System.out.println("\n" + title);
        Stopwatch.printHeading();
        Analyzer analyzer = new Analyzer(profile);
        watch.settleAfter(() -> state.show(PaneId.FLAME));
        watch.measure("first picture", 0, step -> state.replaceProfile(analyzer));
    }

    private void timelineGestures() {
        Pointer timeline = pointer(TimelinePane.class);
        gesture("timeline: hover", timeline, step -> timeline.move(sweep(step), 0.6));
        gesture("timeline: zoom", timeline, step -> timeline.wheel(0.5, 0.6, inThenOut(step), true));
        watch.settleAfter(() -> state.visibleRangeProperty().set(TimeRange.ALL));
    }

    /** Each step asks another question, so that no remembered answer helps. */
    private void filter(String name, IntFunction<UnaryOperator<Query>> change) {
        cases++;
        watch.measure(
                name, FILTERS, step -> state.update(query -> change.apply(step).apply(Query.DEFAULT)));
        watch.settleAfter(() -> state.update(query -> Query.DEFAULT));
    }

    private void gesture(String name, Pointer pointer, IntConsumer action) {
        watch.measure(name, GESTURES, action);
        watch.settleAfter(pointer::leave);
    }

    private Pointer pointer(Class<? extends RecordingPane> pane) {
        return Stopwatch.onUi(() -> new Pointer(stage.getScene().getRoot().lookupAll("*").stream()
                .filter(pane::isInstance)
                .findAny()
                .orElseThrow()));
    }

    private void toggleSecondPane() {
        stage.getScene().getRoot().lookupAll(".toggle-button").stream()
                .filter(node -> "Second pane".equals(node.getAccessibleText()))
                .forEach(node -> ((ToggleButton) node).fire());
    }

    private Set<String> allCallsBut(int index) {
        List<String> names = new ArrayList<>(state.profile().syscalls().names());
        names.remove(index % names.size());
        return Set.copyOf(names);
    }

    private UnaryOperator<Query> time(int step) {
        return query -> query.withTime(new TimeRange((step + 1) * SECOND + cases, SyntheticProfiles.LENGTH - SECOND));
    }

    /** The slowest case: what keeps most samples is summed from the few others. */
    private static UnaryOperator<Query> halfOfTime(int step) {
        return query -> query.withTime(new TimeRange(step * SECOND, step * SECOND + SyntheticProfiles.LENGTH / 2));
    }

    private static UnaryOperator<Query> halfOfCpus(int step) {
        Set<Integer> cpus =
                IntStream.range(step, step + SyntheticProfiles.CPUS / 2).boxed().collect(Collectors.toSet());
        return query -> query.withFilter(query.filter().withCpus(cpus));
    }

    private UnaryOperator<Query> withoutThread(int step) {
        ThreadFilter others = ThreadFilter.ALL.excludingThread(SyntheticProfiles.pid(0) + 1 + step);
        return query -> query.withThreads(others.excludingThread(Integer.MAX_VALUE - cases));
    }

    private static double sweep(int step) {
        return 0.2 + 0.7 * step / GESTURES;
    }

    private static double inThenOut(int step) {
        return step < GESTURES / 2 ? 40 : -40;
    }
}
