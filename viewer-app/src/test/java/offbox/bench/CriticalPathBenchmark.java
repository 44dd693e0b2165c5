package offbox.bench;

import java.util.Arrays;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.profile.Profile;

/** Times the critical path of a million waits, from a loaded profile to the tree that a flame graph draws. */
public final class CriticalPathBenchmark {
    private static final int ROUNDS = 5;

    private CriticalPathBenchmark() {}

    public static void main(String[] arguments) {
        System.out.printf("%-52s %7s %7s %7s%n", "milliseconds", "first", "median", "max");
        for (int recorded : new int[] {200, 20_000}) {
            measure(new SyntheticProfiles(recorded, 64).waits(1_000_000), recorded);
        }
    }

    private static void measure(Profile profile, int recorded) {
        long[] millis = new long[ROUNDS];
        int stacks = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            Analysis path = new Analyzer(profile).analyze(Query.DEFAULT.withCost(CostKind.CRITICAL_PATH));
            path.topDown();
            millis[round] = (System.nanoTime() - start) / 1_000_000;
            stacks = path.profile().stacks().size();
        }
        long first = millis[0];
        Arrays.sort(millis);
        System.out.printf(
                "%-52s %7d %7d %7d%n",
                recorded + " running stacks, " + stacks + " along the path",
                first,
                millis[ROUNDS / 2],
                millis[ROUNDS - 1]);
    }
}
