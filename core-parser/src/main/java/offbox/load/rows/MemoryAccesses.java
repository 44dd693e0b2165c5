package offbox.load.rows;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import offbox.perfdata.DataSource;
import offbox.perfdata.EventList;
import offbox.perfdata.SampleRecord;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** What the samples of perf mem say of a load or store. Threads fill different rows at once. */
public final class MemoryAccesses {
    private final long[] latencies;
    private final long[] sources;
    private final long[] addresses;

    MemoryAccesses(int rows, EventList events) {
        boolean any = false;
        for (int event = 0; event < events.size(); event++) {
            any |= events.attr(event).describesAccesses();
        }
        latencies = new long[any ? rows : 0];
        sources = new long[latencies.length];
        addresses = new long[latencies.length];
    }

    MemoryAccesses(MemoryAccesses rows, Reordering order) {
        latencies = order.of(rows.latencies);
        sources = order.of(rows.sources);
        addresses = order.of(rows.addresses);
    }

    public boolean isEmpty() {
        return latencies.length == 0;
    }

    public void keep(int row, SampleRecord sample) {
        if (latencies.length > 0 && sample.attr().describesAccesses()) {
            latencies[row] = sample.weight();
            sources[row] = sample.dataSource();
            addresses[row] = sample.dataAddress();
        }
    }

    /** Turns rows into the labels of one profile's samples. */
    public final class Labeller {
        private final LabelColumn.Builder latency = new LabelColumn.Builder(LabelKeys.LATENCY);
        private final LabelColumn.Builder source = new LabelColumn.Builder(LabelKeys.DATA_SOURCE);
        private final LabelColumn.Builder address = new LabelColumn.Builder(LabelKeys.DATA_ADDRESS);
        private final Long2ObjectOpenHashMap<@Nullable String> words = new Long2ObjectOpenHashMap<>();

        public void label(int sample, int row) {
            if (latencies.length == 0) {
                return;
            }
            if (latencies[row] != 0) {
                latency.number(sample, latencies[row]);
            }
            if (addresses[row] != 0) {
                address.number(sample, addresses[row]);
            }
            if (!words.containsKey(sources[row])) {
                words.put(sources[row], DataSource.describe(sources[row]));
            }
            source.text(sample, words.get(sources[row]));
        }

        public SampleTable addTo(SampleTable samples) {
            return latencies.length == 0
                    ? samples
                    : samples.with(latency.build()).with(source.build()).with(address.build());
        }
    }
}
