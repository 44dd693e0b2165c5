package offbox.viewer.shell;

import java.util.BitSet;
import java.util.StringJoiner;
import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.ThreadSums;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.text.Units;
import offbox.viewer.state.StackShares;

/** "12,000 of 48,211 samples · 3 threads · 12.0 s · aarch64 · 99.2 % complete stacks" */
final class StatusLine {
    private StatusLine() {}

    static String of(Analysis analysis) {
        Profile profile = analysis.profile();
        SelectedRows rows = analysis.rows();
        BitSet tasks = new BitSet();
        ThreadSums sums = rows.byThread();
        for (int thread = 0; thread < profile.threads().size(); thread++) {
            if (sums.count(thread) > 0) {
                tasks.set(profile.threads().get(thread).task());
            }
        }

        Measure measure = analysis.measure();
        StringJoiner line = new StringJoiner("  ·  ");
        if (profile.isSummed()) {
            return measure.describe(analysis.total()) + " in stacks that another tool summed";
        }
        int all = allRows(analysis);
        line.add((rows.size() < all ? Units.count(rows.size()) + " of " : "") + measure.describeRows(all));
        if (!measure.countsRows()) {
            line.add(measure.describe(analysis.total()) + (measure.isTime() ? " " + measure.label() : ""));
        }
        line.add(Units.count(tasks.cardinality(), "thread"));
        line.add(Units.duration(profile.endNanos() - profile.startNanos()) + " recorded");
        if (profile.info().arch() != null) {
            line.add(profile.info().arch());
        }
        String stacks = StackShares.describe(profile.info().callGraph(), sums::samplesWith);
        if (!stacks.isEmpty()) {
            line.add(stacks);
        }
        return line.toString();
    }

    private static int allRows(Analysis analysis) {
        Measure measure = analysis.measure();
        IntervalKind kind = measure.cost().intervals();
        if (kind != null) {
            return kind.isOffCpu()
                    ? analysis.rows().size()
                    : analysis.profile().intervals(kind).size();
        }
        return analysis.analyzer().measures().sampleCount(measure);
    }
}
