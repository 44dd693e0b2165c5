package offbox.load.pprof;

import com.google.protobuf.CodedInputStream;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.diagnostics.Wording;
import offbox.load.imported.TimeUnits;
import offbox.profile.Event;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** Sums the samples of a pprof profile by stack, thread and labels. */
final class PprofSamples {
    // The fields of the messages Sample and Label.
    private static final int LOCATIONS = 1;
    private static final int VALUES = 2;
    private static final int LABELS = 3;
    private static final int KEY = 1;
    private static final int TEXT = 2;
    private static final int NUMBER = 3;

    /** What a sample's labels say. Those that Offbox exports name its thread. */
    private record Origin(int thread, @Nullable String labels) {}

    private final PprofTables tables;
    private final String file;
    private final int types;
    private final Map<List<String>, Integer> threadIds = new HashMap<>();
    private final List<RecordedThread> threads = new ArrayList<>();
    private final Map<LongArrayList, Integer> originIds = new HashMap<>();
    private final List<Origin> origins = new ArrayList<>();
    private final LongArrayList labelKey = new LongArrayList();

    /** A row's key is its origin and its stack, and it has a sum for each type. */
    private final Long2IntOpenHashMap rowOfKey = new Long2IntOpenHashMap();

    private final LongArrayList keys = new LongArrayList();
    private final LongArrayList sums = new LongArrayList();

    PprofSamples(PprofTables tables, String file) {
        this.tables = tables;
        this.file = file;
        types = tables.types.size();
    }

    Profile read(CodedInputStream in, long size, Progress progress) throws IOException {
        ProtoMessage sample = new ProtoMessage(LABELS);
        int count = 0;
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (tag == PprofTables.SAMPLE) {
                add(sample.read(in));
            } else {
                in.skipField(tag);
            }
            if (++count % 4096 == 0) {
                progress.throwIfCancelled();
                progress.report("Reading " + file, (double) in.getTotalBytesRead() / size);
            }
        }
        return toProfile();
    }

    private void add(ProtoMessage sample) {
        LongArrayList values = sample.numbers(VALUES);
        if (values.size() != types) {
            throw new MalformedException("a sample has " + values.size() + " values");
        }
        int stack = StackTable.NONE;
        LongArrayList locations = sample.numbers(LOCATIONS);
        for (int index = locations.size() - 1; index >= 0; index--) {
            for (int frame : tables.framesOf(locations.getLong(index))) {
                stack = tables.frames.stack(stack, frame);
            }
        }
        long key = (long) origin(sample.nested()) << Integer.SIZE | tables.frames.orUnknown(stack);
        int row = rowOfKey.getOrDefault(key, keys.size());
        if (row == keys.size()) {
            rowOfKey.put(key, row);
            keys.add(key);
            sums.size(sums.size() + types);
        }
        for (int type = 0; type < types; type++) {
            sums.set(row * types + type, Math.addExact(sums.getLong(row * types + type), values.getLong(type)));
        }
    }

    private int origin(List<ProtoMessage> labels) {
        labelKey.clear();
        for (ProtoMessage label : labels) {
            labelKey.add(label.number(KEY));
            labelKey.add(label.number(TEXT));
            labelKey.add(label.number(NUMBER));
        }
        Integer known = originIds.get(labelKey);
        if (known == null) {
            known = origins.size();
            originIds.put(labelKey.clone(), known);
            origins.add(newOrigin(labels));
        }
        return known;
    }

    private Origin newOrigin(List<ProtoMessage> labels) {
        Map<String, String> ofThread = new HashMap<>();
        List<String> others = new ArrayList<>();
        for (ProtoMessage label : labels) {
            String key = tables.string(label.number(KEY));
            String value =
                    label.number(TEXT) != 0 ? tables.string(label.number(TEXT)) : Long.toString(label.number(NUMBER));
            if (key.equals("thread") || ((key.equals("pid") || key.equals("tid")) && value.matches("-?\\d{1,9}"))) {
                ofThread.put(key, value);
            } else {
                others.add(key + "=" + value);
            }
        }
        Collections.sort(others);
        List<String> thread = List.of(
                ofThread.getOrDefault("thread", ""),
                ofThread.getOrDefault("pid", "0"),
                ofThread.getOrDefault("tid", "0"));
        return new Origin(
                threadIds.computeIfAbsent(thread, this::addThread), others.isEmpty() ? null : String.join(" ", others));
    }

    private int addThread(List<String> labels) {
        String name = labels.get(0);
        threads.add(new RecordedThread(
                threads.size(), Integer.parseInt(labels.get(1)), Integer.parseInt(labels.get(2)), name, name, ""));
        return threads.size() - 1;
    }

    private Profile toProfile() {
        List<Integer> order = new ArrayList<>(IntStream.range(0, types).boxed().toList());
        order.add(0, order.remove(tables.defaultType()));
        long sampleCount = 0;
        for (int type : order) {
            sampleCount = countsSamples(type) ? total(type) : sampleCount;
        }
        List<Event> events = new ArrayList<>();
        SampleTable.Builder samples = new SampleTable.Builder(sums.size());
        LabelColumn.Builder labels = new LabelColumn.Builder(LabelKeys.LABEL);
        for (int type : order) {
            long factor = Math.max(1, TimeUnits.nanosIn(unit(type)));
            long total = Math.multiplyExact(total(type), factor);
            for (int row = 0; row < keys.size(); row++) {
                long sum = sums.getLong(row * types + type);
                if (sum > 0) {
                    Origin origin = origins.get((int) (keys.getLong(row) >> Integer.SIZE));
                    int stack = (int) keys.getLong(row);
                    labels.text(samples.size(), origin.labels());
                    samples.add(
                            0,
                            origin.thread(),
                            SampleTable.NO_CPU,
                            events.size(),
                            sum * factor,
                            stack,
                            tables.frames.quality(stack));
                }
            }
            events.add(new Event(name(type), kind(type), 0, sampleCount == 0 ? 0 : total / sampleCount, null));
        }
        return tables.frames
                .toProfile(RecordingInfo.UNKNOWN, samples.build().with(labels.build()))
                .events(events)
                .threads(threads)
                .diagnostics(notes())
                .build();
    }

    private long total(int type) {
        long total = 0;
        for (int index = type; index < sums.size(); index += types) {
            if (sums.getLong(index) < 0) {
                throw new InputException(
                        file
                                + " has negative values, as the difference of two pprof profiles does. Give the two original files to 'offbox diff' instead.");
            }
            total = Math.addExact(total, sums.getLong(index));
        }
        return total;
    }

    private String name(int type) {
        String name = tables.string(tables.types.get(type).name());
        return name.isEmpty() ? "value-" + (type + 1) : name;
    }

    private String unit(int type) {
        return tables.string(tables.types.get(type).unit());
    }

    private boolean countsSamples(int type) {
        return name(type).startsWith("sample") && unit(type).equals("count");
    }

    private Event.Kind kind(int type) {
        if (TimeUnits.nanosIn(unit(type)) > 0) {
            return Event.Kind.SUMMED_TIME;
        }
        return countsSamples(type)
                ? Event.Kind.FOLDED
                : unit(type).equals("bytes") ? Event.Kind.SUMMED_BYTES : Event.Kind.SUMMED_WEIGHT;
    }

    private List<Diagnostic> notes() {
        return tables.unnamedLocations() == 0
                ? List.of()
                : List.of(Diagnostic.warning(
                        Diagnostic.Topic.SYMBOLS,
                        "The profile has no function for " + Wording.count(tables.unnamedLocations(), "location")
                                + ", shown by address.",
                        "Let pprof name them: pprof -proto PROGRAM PROFILE > named.pb.gz"));
    }
}
