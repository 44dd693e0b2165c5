package offbox.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import offbox.analysis.diff.Comparer;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.runs.Run;
import offbox.analysis.diff.runs.RunFiles;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Query;
import offbox.diagnostics.Progress;
import offbox.load.input.LoadOptions;

/** Prints how often comparisons of the runs that tools/compare-rates/record made raise an alarm, and find its change. */
public final class CompareRates {
    private static final int EQUAL_TRIALS = 400;
    private static final int CHANGED_TRIALS = 100;
    /** A change counts as found if this share of the comparisons finds it. */
    private static final double MOSTLY = 0.8;

    private final Random random = new Random(16);

    private CompareRates() {}

    /** Takes the folder of runs, and the name of the function that changed. */
    public static void main(String[] arguments) throws IOException {
        NavigableMap<Integer, List<Run>> byPercent = new TreeMap<>();
        try (Stream<Path> folders = Files.list(Path.of(arguments[0]))) {
            folders.filter(Files::isDirectory)
                    .forEach(folder -> byPercent.put(
                            Integer.valueOf(folder.getFileName().toString()),
                            RunFiles.of(folder).stream()
                                    .map(file -> Run.of(
                                            file,
                                            Run.of(file, LoadOptions.DEFAULT)
                                                    .loader()
                                                    .get()))
                                    .toList()));
        }
        List<Run> equal = byPercent.remove(0);
        CompareRates rates = new CompareRates();
        for (int count : new int[] {1, 3, 5, 10}) {
            if (equal.size() >= 2 * count) {
                rates.print(count, equal, byPercent, arguments[1]);
            }
        }
    }

    private void print(int count, List<Run> equal, NavigableMap<Integer, List<Run>> changed, String function) {
        int alarms = 0;
        int wholeAlarms = 0;
        for (int trial = 0; trial < EQUAL_TRIALS; trial++) {
            List<Run> drawn = draw(equal, 2 * count);
            Comparison comparison = compare(drawn.subList(0, count), drawn.subList(count, 2 * count));
            alarms += comparison.functions().stream()
                            .anyMatch(row -> row.own().verdict().changed()
                                    || row.total().verdict().changed())
                    ? 1
                    : 0;
            wholeAlarms += comparison.whole().verdict().changed() ? 1 : 0;
        }
        System.out.printf(
                Locale.ROOT,
                "%2d a side: false alarms %.1f %% (whole program %.1f %%); found",
                count,
                100.0 * alarms / EQUAL_TRIALS,
                100.0 * wholeAlarms / EQUAL_TRIALS);
        String smallest = "none";
        for (int percent : changed.descendingKeySet()) {
            int found = 0;
            for (int trial = 0; trial < CHANGED_TRIALS; trial++) {
                found += compare(draw(equal, count), draw(changed.get(percent), count)).functions().stream()
                                .anyMatch(row -> row.name().equals(function) && row.verdict() == Verdict.SLOWER)
                        ? 1
                        : 0;
            }
            smallest = found >= MOSTLY * CHANGED_TRIALS ? percent + " %" : smallest;
            System.out.printf(Locale.ROOT, " +%d:%d%%", percent, 100 * found / CHANGED_TRIALS);
        }
        System.out.println("; smallest change found " + smallest);
    }

    private List<Run> draw(List<Run> runs, int count) {
        List<Run> shuffled = new ArrayList<>(runs);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, count);
    }

    private static Comparison compare(List<Run> before, List<Run> after) {
        return new Comparer(before, after, false, Progress.NONE)
                .compare(Query.DEFAULT, Query.DEFAULT, Normalization.AUTO);
    }
}
