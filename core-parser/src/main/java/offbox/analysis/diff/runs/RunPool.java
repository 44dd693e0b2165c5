package offbox.analysis.diff.runs;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import offbox.analysis.query.Measure;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;

/** The runs of a side, each summed by call path as it is added. None of their profiles is kept. */
public final class RunPool implements SideRows {
    private final Profile profile;
    private final Measure measure;
    private final List<Sums> runs;

    private RunPool(Profile profile, Measure measure, List<Sums> runs) {
        this.profile = profile;
        this.measure = measure;
        this.runs = runs;
    }

    @Override
    public Profile profile() {
        return profile;
    }

    @Override
    public Measure measure() {
        return measure;
    }

    @Override
    public int runs() {
        return runs.size();
    }

    @Override
    public Counting counting(int run) {
        return runs.get(run).counting;
    }

    @Override
    public void pour(int run, Sink sink) {
        Sums sums = runs.get(run);
        for (int at = 0; at < sums.stacks.size(); at++) {
            if (sums.timed.get(at)) {
                sink.addTimed(
                        sums.stacks.getInt(at),
                        sums.costs.getLong(at),
                        sums.squares.getDouble(at),
                        sums.counts.getLong(at));
            } else {
                sink.addSamples(
                        sums.stacks.getInt(at),
                        sums.costs.getLong(at),
                        sums.squares.getDouble(at),
                        sums.counts.getLong(at));
            }
        }
        for (int call = 0; call < sums.durations.size(); call++) {
            sink.addDuration(sums.durationStacks.getInt(call), sums.durations.getLong(call));
        }
    }

    /** One run's costs, with an entry for each pooled stack in which rows end. */
    private static final class Sums {
        final Counting counting;
        final IntArrayList stacks = new IntArrayList();
        final LongArrayList costs = new LongArrayList();
        final DoubleArrayList squares = new DoubleArrayList();
        final LongArrayList counts = new LongArrayList();
        final BitSet timed = new BitSet();
        final IntArrayList durationStacks = new IntArrayList();
        final LongArrayList durations = new LongArrayList();

        Sums(Counting counting) {
            this.counting = counting;
        }
    }

    public static final class Builder {
        private final boolean keepsDurations;
        private final PooledStacks stacks = new PooledStacks();
        private final List<Sums> runs = new ArrayList<>();
        private final RecordingInfo info;
        private final List<Event> events;
        private final Measure measure;

        /** @param keepsDurations keep the duration of every call and wait, which takes memory for each run */
        public Builder(SideRows first, boolean keepsDurations) {
            this.keepsDurations = keepsDurations;
            info = first.profile().info();
            events = first.profile().events();
            measure = first.measure();
            add(first);
        }

        public void add(SideRows run) {
            Sums sums = new Sums(run.counting(0));
            IntUnaryOperator pooled = stacks.adopt(run.profile());
            Long2IntOpenHashMap entries = new Long2IntOpenHashMap();
            run.pour(0, new Sink() {
                @Override
                public void addSamples(int stack, long cost, double squares, long count) {
                    add(pooled.applyAsInt(stack), false, cost, squares, count);
                }

                @Override
                public void addTimed(int stack, long cost, double squares, long count) {
                    add(pooled.applyAsInt(stack), true, cost, squares, count);
                }

                @Override
                public void addDuration(int stack, long nanos) {
                    if (keepsDurations) {
                        sums.durationStacks.add(pooled.applyAsInt(stack));
                        sums.durations.add(nanos);
                    }
                }

                private void add(int stack, boolean timed, long cost, double squares, long count) {
                    long key = 2L * stack + (timed ? 1 : 0);
                    int at = entries.getOrDefault(key, sums.stacks.size());
                    if (at == sums.stacks.size()) {
                        entries.put(key, at);
                        sums.stacks.add(stack);
                        sums.timed.set(at, timed);
                        sums.costs.add(0);
                        sums.squares.add(0);
                        sums.counts.add(0);
                    }
                    sums.costs.set(at, sums.costs.getLong(at) + cost);
                    sums.squares.set(at, sums.squares.getDouble(at) + squares);
                    sums.counts.set(at, sums.counts.getLong(at) + count);
                }
            });
            runs.add(sums);
        }

        public RunPool build() {
            Profile profile = new Profile.Builder(info, stacks.build(), new SampleTable.Builder(0).build())
                    .events(events)
                    .binaries(stacks.binaries())
                    .build();
            return new RunPool(profile, measure, List.copyOf(runs));
        }
    }
}
