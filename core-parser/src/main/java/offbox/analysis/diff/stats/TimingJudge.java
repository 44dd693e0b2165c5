package offbox.analysis.diff.stats;

import java.util.ArrayList;
import java.util.List;

/** Judges system calls and waits by their counts and durations, with no common factor. */
public final class TimingJudge {
    private TimingJudge() {}

    /** The chance of any false alarm is held for the list as a whole. */
    public static List<Change> judge(List<Timing> family) {
        double[] leastPValues = new double[family.size()];
        for (int item = 0; item < leastPValues.length; item++) {
            leastPValues[item] = family.get(item).leastPValue();
        }
        double threshold = FalseAlarms.threshold(leastPValues);
        List<Change> changes = new ArrayList<>(family.size());
        for (int item = 0; item < leastPValues.length; item++) {
            Timing timing = family.get(item);
            Verdict verdict = leastPValues[item] <= threshold && timing.pValue() <= threshold
                    ? Verdict.ofRealChange((double) timing.before, (double) timing.after, timing.after > timing.before)
                    : Verdict.SAME;
            changes.add(new Change((double) timing.before, (double) timing.after, 1, verdict, timing.evidence()));
        }
        return changes;
    }
}
