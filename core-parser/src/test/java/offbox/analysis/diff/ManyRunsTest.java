package offbox.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.runs.Run;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class ManyRunsTest {
    private final Random random = new Random(16);

    /** Twelve functions that each vary by 8 % between runs, on a machine whose speed varies by a fifth. */
    private Run run(String name, double priceFactor, double speed) {
        double machine = speed * Math.exp(0.2 * random.nextGaussian());
        List<String> lines = new ArrayList<>();
        for (int function = 0; function < 12; function++) {
            double samples = 6000.0 / (function + 2) * machine * Math.exp(0.08 * random.nextGaussian());
            lines.add((function == 3 ? "main;price " : "main;step" + function + " ")
                    + Math.round(samples * (function == 3 ? priceFactor : 1)));
        }
        return of(name, lines.toArray(String[]::new));
    }

    private static Run of(String name, String... lines) {
        return Run.of(Path.of(name), new Analyzer(Profiles.folded(lines)));
    }

    private List<Run> runs(int count, double priceFactor) {
        return IntStream.range(0, count)
                .mapToObj(number -> run("run" + number, priceFactor, 1))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static Comparison compare(List<Run> before, List<Run> after) {
        return new Comparer(before, after, false, Progress.NONE)
                .compare(Query.DEFAULT, Query.DEFAULT, Normalization.AUTO);
    }

    private static List<String> causes(Comparison comparison) {
        return comparison.functions().stream()
                .filter(FunctionChange::accountsForChange)
                .map(row -> row.name() + " " + row.verdict().label())
                .toList();
    }

    @Test
    void variationThatFoolsOneRunASideDoesNotFoolFive() {
        List<Run> all = runs(10, 1);
        assertThat(causes(compare(all.subList(0, 1), all.subList(1, 2)))).isNotEmpty();
        assertThat(causes(compare(all.subList(0, 5), all.subList(5, 10)))).isEmpty();
    }

    @Test
    void threeRunsASideFindAChangeAndItsIntervalHoldsTheTruth() {
        Comparison comparison = compare(runs(3, 1), runs(3, 1.6));
        assertThat(causes(comparison)).containsExactly("price slower");
        Change price = comparison.functions().get(0).own();
        assertThat(price.interval().low()).isBetween(1.2, 1.6);
        assertThat(price.interval().high()).isBetween(1.6, 2.1);
        assertThat(price.runs(Side.AFTER)).hasSize(3);
        assertThat(ChangeText.caveat(comparison)).isNull();
    }

    @Test
    void costsAreMeansAndTheWholeProgramHasItsOwnInterval() {
        Comparison comparison = compare(
                List.of(of("a", "main;f 990"), of("b", "main;f 1000"), of("c", "main;f 1010")),
                List.of(of("d", "main;f 1980"), of("e", "main;f 2020")));
        assertThat(comparison.total(Side.BEFORE)).isEqualTo(1000);
        assertThat(comparison.wholeByRun(Side.AFTER)).containsExactly(1980, 2020);
        assertThat(comparison.whole().ratio()).isEqualTo(2);
        assertThat(comparison.whole().verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(comparison.whole().interval().low()).isBetween(1.8, 1.99);
    }

    @Test
    void aRunFarFromItsFellowsIsPointedOut() {
        List<Run> before = runs(6, 1);
        before.add(run("disturbed", 1, 8));
        assertThat(compare(before, runs(6, 1)).notes())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .startsWith("disturbed stands far from the other runs before");
    }

    @Test
    void aFileThatIsNoRunIsLeftOutWithAWarning() {
        List<Run> before = runs(3, 1);
        before.add(0, new Run(Path.of("notes.txt"), "notes.txt", () -> {
            throw new InputException("It is text.");
        }));
        Comparison comparison = compare(before, runs(3, 1));
        assertThat(comparison.runNames(Side.BEFORE)).containsExactly("run0", "run1", "run2");
        assertThat(comparison.notes())
                .extracting(Diagnostic::message)
                .contains("notes.txt is left out of the runs before. It is text.");
    }

    @Test
    void aComparisonKeepsNoneOfItsRunsProfiles() {
        List<WeakReference<Profile>> loaded = new ArrayList<>();
        Run run = new Run(Path.of("run"), "run", () -> {
            Profile profile = Profiles.folded("main;f 100");
            loaded.add(new WeakReference<>(profile));
            return new Analyzer(profile);
        });
        Comparison comparison = compare(Collections.nCopies(3, run), Collections.nCopies(3, run));
        System.gc();
        assertThat(loaded).hasSize(6).allMatch(profile -> profile.refersTo(null));
        assertThat(comparison.total(Side.AFTER)).isEqualTo(100);
    }
}
