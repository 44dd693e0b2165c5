package offbox.analysis.diff.runs;

import java.util.List;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.SelectedRows;
import offbox.profile.Profile;
import offbox.tasks.Cancellation;

/** One run, or some stretches of it, whose profile is at hand. */
public final class RecordedRows implements SideRows {
    private final List<SelectedRows> parts;
    private final Counting counting;

    /** @param parts of one profile and measure; at least one */
    public RecordedRows(List<SelectedRows> parts) {
        this.parts = parts;
        counting = Counting.of(parts.get(0).profile(), parts.get(0).measure());
    }

    @Override
    public Profile profile() {
        return parts.get(0).profile();
    }

    @Override
    public Measure measure() {
        return parts.get(0).measure();
    }

    @Override
    public int runs() {
        return 1;
    }

    @Override
    public Counting counting(int run) {
        return counting;
    }

    @Override
    public void pour(int run, Sink sink) {
        boolean timed = measure().cost().hasDurations();
        for (SelectedRows rows : parts) {
            for (int row = 0; row < rows.size(); row++) {
                Cancellation.checkAt(row);
                long weight = rows.weight(row);
                if (weight <= 0) {
                    continue;
                }
                if (timed && !rows.isSample(row)) {
                    sink.addTimed(rows.stack(row), weight, (double) weight * weight, 1);
                    sink.addDuration(rows.stack(row), weight);
                } else {
                    long period = counting.period() > 0 ? Math.min(weight, counting.period()) : weight;
                    sink.addSamples(rows.stack(row), weight, (double) weight * period, (weight + period / 2) / period);
                }
            }
        }
    }
}
