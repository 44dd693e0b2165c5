package offbox.store;

import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelColumns;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/** The samples and intervals of a saved profile. */
final class TimedSections {
    private static final byte[] NO_PAYLOAD = {};

    private TimedSections() {}

    static ColumnWriter writeSamples(SampleTable samples) {
        ColumnWriter times = new ColumnWriter();
        ColumnWriter threads = new ColumnWriter();
        ColumnWriter cpus = new ColumnWriter();
        ColumnWriter events = new ColumnWriter();
        ColumnWriter periods = new ColumnWriter();
        ColumnWriter stacks = new ColumnWriter();
        ColumnWriter qualities = new ColumnWriter();
        ColumnWriter payloads = new ColumnWriter();
        for (int row = 0; row < samples.size(); row++) {
            times.delta(samples.time(row));
            threads.number(samples.thread(row));
            cpus.number(samples.cpu(row));
            events.number(samples.event(row));
            periods.delta(samples.period(row));
            stacks.number(samples.stack(row));
            qualities.code(Codes.QUALITIES, samples.quality(row));
            Bytes payload = samples.payload(row);
            byte[] fields = payload.size() == 0 ? NO_PAYLOAD : payload.copy(0, payload.size());
            payloads.bytes(fields, fields.length);
        }
        return ColumnWriter.table(samples.size(), times, threads, cpus, events, periods, stacks, qualities, payloads);
    }

    static SampleTable readSamples(ColumnReader table, int threadCount, int eventCount, int stackCount) {
        int rows = table.count(8);
        ColumnReader times = table.column();
        ColumnReader threads = table.column();
        ColumnReader cpus = table.column();
        ColumnReader events = table.column();
        ColumnReader periods = table.column();
        ColumnReader stacks = table.column();
        ColumnReader qualities = table.column();
        ColumnReader payloads = table.column();
        SampleTable.Builder samples = new SampleTable.Builder(rows);
        ColumnReader.BytesTaker payload = samples::payload;
        for (int row = 0; row < rows; row++) {
            samples.add(
                    times.ascending(),
                    threads.index(threadCount),
                    cpus.integer(),
                    events.index(eventCount),
                    periods.delta(),
                    stacks.optionalIndex(stackCount),
                    qualities.code(Codes.QUALITIES));
            payloads.bytes(payload);
        }
        return samples.build();
    }

    static ColumnWriter writeIntervals(List<IntervalTable> tables, Texts texts) {
        ColumnWriter out = new ColumnWriter().number(tables.size());
        for (IntervalTable table : tables) {
            ColumnWriter starts = new ColumnWriter();
            ColumnWriter lengths = new ColumnWriter();
            ColumnWriter extents = new ColumnWriter();
            ColumnWriter threads = new ColumnWriter();
            ColumnWriter cpus = new ColumnWriter();
            ColumnWriter stacks = new ColumnWriter();
            for (int row = 0; row < table.size(); row++) {
                starts.delta(table.start(row));
                lengths.number(table.length(row));
                extents.code(Codes.EXTENTS, table.extent(row));
                threads.number(table.thread(row));
                cpus.number(table.cpu(row));
                stacks.number(table.stack(row));
            }
            ColumnWriter labels = LabelSection.write(table.labels(), table.size(), texts);
            out.text(texts, table.kind().key())
                    .column(ColumnWriter.table(table.size(), starts, lengths, extents, threads, cpus, stacks, labels));
        }
        return out;
    }

    /** Tables of a kind that this release does not know are passed over. */
    static void readIntervals(
            ColumnReader in, List<String> texts, int threadCount, int stackCount, Profile.Builder into) {
        for (int left = in.count(2); left > 0; left--) {
            String key = in.text(texts);
            ColumnReader table = in.column();
            for (IntervalKind kind : IntervalKind.values()) {
                if (kind.key().equals(key)) {
                    into.intervals(readTable(kind, table, texts, threadCount, stackCount));
                }
            }
        }
    }

    private static IntervalTable readTable(
            IntervalKind kind, ColumnReader table, List<String> texts, int threadCount, int stackCount) {
        int rows = table.count(6);
        ColumnReader starts = table.column();
        ColumnReader lengths = table.column();
        ColumnReader extents = table.column();
        ColumnReader threads = table.column();
        ColumnReader cpus = table.column();
        ColumnReader stacks = table.column();
        LabelColumns labels = LabelSection.read(table.column(), rows, texts, threadCount, stackCount);
        LabelColumn names = labels.column(kind.nameKey());
        IntervalTable.Builder builder = new IntervalTable.Builder(kind, rows);
        for (int row = 0; row < rows; row++) {
            String name = names.text(row);
            if (name == null) {
                throw new MalformedException("one of its " + kind.key() + " has no name");
            }
            builder.add(
                    starts.ascending(),
                    threads.index(threadCount),
                    cpus.integer(),
                    name,
                    stacks.optionalIndex(stackCount));
            builder.end(row, extents.code(Codes.EXTENTS), lengths.number());
        }
        IntervalTable intervals = builder.build();
        for (LabelColumn label : labels.columns()) {
            intervals = intervals.with(label);
        }
        return intervals;
    }
}
