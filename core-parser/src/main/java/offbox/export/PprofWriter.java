package offbox.export;

import com.google.protobuf.CodedOutputStream;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.profile.Function;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/** Writes pprof's profile.proto, gzipped: a sample for each stack and thread, with the thread as its labels. */
final class PprofWriter {
    // The fields of the message Profile. Those of the inner messages are named where they are written.
    private static final int SAMPLE_TYPE = 1;
    private static final int SAMPLE = 2;
    private static final int MAPPING = 3;
    private static final int LOCATION = 4;
    private static final int FUNCTION = 5;
    private static final int STRING = 6;
    private static final int DURATION_NANOS = 10;

    /** pprof gives each function one source file, and a function's lines may come from several. */
    private record Source(int function, @Nullable String file) {}

    private final Analysis analysis;
    private final TopDownTree tree;
    private final CodedOutputStream out;
    private final Map<String, Integer> strings = new LinkedHashMap<>();
    private final Map<Source, Integer> functionIds = new HashMap<>();
    private final Map<List<StackFrame>, Integer> locationIds = new HashMap<>();
    /** By node: the location that it ends, or 0 if not yet known. */
    private final int[] locations;

    private PprofWriter(Analysis analysis, CodedOutputStream out) {
        this.analysis = analysis;
        this.out = out;
        tree = analysis.topDownByFrame();
        locations = new int[tree.size()];
        string("");
    }

    static void write(Analysis analysis, OutputStream target) throws IOException {
        GZIPOutputStream gzip = new GZIPOutputStream(target, 1 << 16);
        new PprofWriter(analysis, CodedOutputStream.newInstance(gzip)).write();
        gzip.finish();
    }

    private void write() throws IOException {
        Measure measure = analysis.measure();
        boolean counted = !measure.countsRows();
        if (counted) {
            IntervalKind kind = measure.cost().intervals();
            String rows = kind == null || kind.isOffCpu() ? "samples" : kind.noun() + "s";
            new Message().number(1, string(rows)).number(2, string("count")).writeAs(SAMPLE_TYPE, out);
        }
        new Message()
                .number(1, string(measure.label().replace(' ', '_')))
                .number(2, string(measure.isTime() ? "nanoseconds" : "count"))
                .writeAs(SAMPLE_TYPE, out);
        writeMappings();
        for (Long2ObjectMap.Entry<long[]> sum : sumByThreadAndNode().long2ObjectEntrySet()) {
            writeSample((int) (sum.getLongKey() >> 32), (int) sum.getLongKey(), sum.getValue(), counted);
        }
        for (String text : strings.keySet()) {
            out.writeString(STRING, text);
        }
        TimeRange time = analysis.query().filter().time();
        Profile profile = analysis.profile();
        long duration =
                Math.min(time.end(profile), profile.endNanos()) - Math.max(time.start(profile), profile.startNanos());
        out.writeInt64(DURATION_NANOS, Math.max(0, duration));
        out.flush();
    }

    /** The values are a count and a cost. */
    private Long2ObjectMap<long[]> sumByThreadAndNode() {
        Long2ObjectMap<long[]> sums = new Long2ObjectLinkedOpenHashMap<>();
        SelectedRows rows = analysis.rows();
        for (int row = 0; row < rows.size(); row++) {
            long[] sum =
                    sums.computeIfAbsent((long) rows.thread(row) << 32 | tree.nodeOf(rows, row), key -> new long[2]);
            sum[0]++;
            sum[1] += rows.weight(row);
        }
        return sums;
    }

    /** pprof takes the first mapping for the main program. */
    private void writeMappings() throws IOException {
        List<Binary> binaries = analysis.profile().binaries();
        int program = 0;
        while (program < binaries.size() && !isProgram(binaries.get(program))) {
            program++;
        }
        for (int written = 0; written < binaries.size(); written++) {
            int index = (program + written) % binaries.size();
            BuildId id = binaries.get(index).recorded().buildId();
            new Message()
                    .number(1, index + 1L)
                    .number(3, -1) // memory_limit: addresses are the ELF file's own, so there is nothing to subtract
                    .number(5, string(binaries.get(index).path()))
                    .number(6, string(id == null ? "" : id.hex()))
                    .number(7, 1) // has functions, files, lines and inlines, so that pprof looks for no binary
                    .number(8, 1)
                    .number(9, 1)
                    .number(10, 1)
                    .writeAs(MAPPING, out);
        }
    }

    private static boolean isProgram(Binary binary) {
        return binary.recorded().kind() == RecordedBinary.Kind.USER
                && !binary.name().contains(".so");
    }

    private void writeSample(int threadIndex, int leaf, long[] sum, boolean counted) throws IOException {
        IntArrayList stack = new IntArrayList();
        for (int node = leaf; node != CallTree.ROOT; node = tree.parent(holder(node))) {
            stack.add(location(node));
        }
        Message sample = new Message().packed(1, stack);
        if (counted) {
            sample.number(2, sum[0]);
        }
        sample.number(2, sum[1]);
        RecordedThread thread = analysis.profile().threads().get(threadIndex);
        if (!thread.name().isEmpty()) {
            sample.message(3, label("thread", thread.name()))
                    .message(3, label("pid", Integer.toString(thread.pid())))
                    .message(3, label("tid", Integer.toString(thread.tid())));
        }
        sample.writeAs(SAMPLE, out);
    }

    private Message label(String key, String value) throws IOException {
        return new Message().number(1, string(key)).number(2, string(value));
    }

    /** The nearest node at or above this one that is not inlined, unless a transform has taken that away. */
    private int holder(int node) {
        int holder = node;
        while (tree.inlined(holder) && tree.parent(holder) != CallTree.ROOT) {
            holder = tree.parent(holder);
        }
        return holder;
    }

    /** A location is an address with its inlined functions, innermost first, and then the one that holds them. */
    private int location(int node) throws IOException {
        if (locations[node] != 0) {
            return locations[node];
        }
        List<StackFrame> frames = new ArrayList<>();
        for (int at = node, end = tree.parent(holder(node)); at != end; at = tree.parent(at)) {
            StackFrame frame = tree.frame(at);
            frames.add(frame == null ? StackFrame.of(tree.function(at)) : frame);
        }
        Integer id = locationIds.get(frames);
        if (id == null) {
            id = locationIds.size() + 1;
            locationIds.put(frames, id);
            StackFrame innermost = frames.get(0);
            Message location = new Message()
                    .number(1, id)
                    .number(2, tree.functions().get(innermost.function()).binary() + 1L)
                    .number(3, innermost.address());
            for (StackFrame frame : frames) {
                location.message(4, new Message().number(1, function(frame)).number(2, frame.line()));
            }
            location.writeAs(LOCATION, out);
        }
        locations[node] = id;
        return id;
    }

    private int function(StackFrame frame) throws IOException {
        Source source = new Source(frame.function(), frame.file());
        Integer id = functionIds.get(source);
        if (id == null) {
            id = functionIds.size() + 1;
            functionIds.put(source, id);
            Function function = tree.functions().get(frame.function());
            // Where name and system_name are equal, pprof shortens the name again and can leave nothing of it.
            new Message()
                    .number(1, id)
                    .number(2, string(function.name()))
                    .number(3, string(function.fullName().equals(function.name()) ? "" : function.fullName()))
                    .number(4, string(source.file() == null ? "" : source.file()))
                    .writeAs(FUNCTION, out);
        }
        return id;
    }

    private int string(String text) {
        return strings.computeIfAbsent(text, added -> strings.size());
    }

    /** An inner message, whose length must be known before it is written. */
    private static final class Message {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final CodedOutputStream fields = CodedOutputStream.newInstance(bytes, 64);

        Message number(int field, long value) throws IOException {
            fields.writeInt64(field, value);
            return this;
        }

        Message packed(int field, IntArrayList values) throws IOException {
            Message run = new Message();
            for (int index = 0; index < values.size(); index++) {
                run.fields.writeUInt32NoTag(values.getInt(index));
            }
            return message(field, run);
        }

        Message message(int field, Message inner) throws IOException {
            inner.writeAs(field, fields);
            return this;
        }

        void writeAs(int field, CodedOutputStream out) throws IOException {
            fields.flush();
            out.writeByteArray(field, bytes.toByteArray());
        }
    }
}
