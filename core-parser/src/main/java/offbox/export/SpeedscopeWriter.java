package offbox.export;

import com.fasterxml.jackson.core.JsonGenerator;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import offbox.analysis.Analysis;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.RecordedThread;
import offbox.profile.StackFrame;

/** Writes speedscope's JSON: a sampled profile for each thread, the heaviest first, with its stacks in time order. */
final class SpeedscopeWriter {
    private static final class Track {
        final IntArrayList rows = new IntArrayList();
        String name = "";
        long total;
    }

    private final Analysis analysis;
    private final SelectedRows rows;
    private final TopDownTree tree;
    private final JsonGenerator json;
    /** By function: its place in the file's list of frames, or -1. */
    private final int[] places;
    /** For each place, the first node that has its function. */
    private final IntArrayList firstNodes = new IntArrayList();

    private SpeedscopeWriter(Analysis analysis, JsonGenerator json) {
        this.analysis = analysis;
        this.json = json;
        rows = analysis.rows();
        tree = analysis.topDownByFrame();
        places = new int[tree.functions().size()];
        Arrays.fill(places, -1);
    }

    static void write(Analysis analysis, OutputStream out) throws IOException {
        try (JsonGenerator json = Json.generator(out)) {
            new SpeedscopeWriter(analysis, json).write();
        }
    }

    private void write() throws IOException {
        json.writeStartObject();
        json.writeStringField("$schema", "https://www.speedscope.app/file-format-schema.json");
        json.writeStringField("exporter", "Offbox");
        json.writeStringField("name", analysis.measure().label());
        json.writeNumberField("activeProfileIndex", 0);
        json.writeArrayFieldStart("profiles");
        for (Track track : tracks()) {
            writeProfile(track);
        }
        json.writeEndArray();
        json.writeObjectFieldStart("shared");
        json.writeArrayFieldStart("frames");
        for (int place = 0; place < firstNodes.size(); place++) {
            writeFrame(firstNodes.getInt(place));
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndObject();
        json.writeRaw('\n');
    }

    private List<Track> tracks() {
        List<RecordedThread> threads = analysis.profile().threads();
        Map<Integer, Track> byTask = new TreeMap<>();
        Track[] byThread = new Track[threads.size()];
        for (int index = 0; index < byThread.length; index++) {
            RecordedThread thread = threads.get(index);
            byThread[index] = byTask.computeIfAbsent(thread.task(), task -> new Track());
            byThread[index].name = thread.name().isEmpty() ? "all" : thread.name() + " (" + thread.tid() + ")";
        }
        for (int row = 0; row < rows.size(); row++) {
            Track track = byThread[rows.thread(row)];
            track.rows.add(row);
            track.total += rows.weight(row);
        }
        List<Track> tracks = new ArrayList<>(byTask.values());
        tracks.removeIf(track -> track.rows.isEmpty());
        tracks.sort(Comparator.comparingLong(track -> -track.total));
        return tracks;
    }

    /** Rows that follow each other with one stack become one sample, which speedscope draws the same. */
    private void writeProfile(Track track) throws IOException {
        json.writeStartObject();
        json.writeStringField("type", "sampled");
        json.writeStringField("name", track.name);
        json.writeStringField("unit", analysis.measure().isTime() ? "nanoseconds" : "none");
        json.writeNumberField("startValue", 0);
        json.writeNumberField("endValue", track.total);
        long[] weights = new long[track.rows.size()];
        int count = 0;
        int previous = CallTree.NONE;
        json.writeArrayFieldStart("samples");
        for (int index = 0; index < weights.length; index++) {
            int row = track.rows.getInt(index);
            int node = tree.nodeOf(rows, row);
            if (node != previous) {
                writeStack(node);
                previous = node;
                count++;
            }
            weights[count - 1] += rows.weight(row);
        }
        json.writeEndArray();
        json.writeFieldName("weights");
        json.writeArray(weights, 0, count);
        json.writeEndObject();
    }

    private void writeStack(int leaf) throws IOException {
        int[] stack = tree.lineage(leaf);
        for (int depth = 1; depth < stack.length; depth++) {
            int function = tree.function(stack[depth]);
            if (places[function] < 0) {
                places[function] = firstNodes.size();
                firstNodes.add(stack[depth]);
            }
            stack[depth] = places[function];
        }
        json.writeArray(stack, 1, stack.length - 1);
    }

    private void writeFrame(int node) throws IOException {
        StackFrame frame = tree.frame(node);
        String source = frame == null ? null : frame.file();
        String file = source != null ? source : tree.functions().binaryName(tree.function(node));
        json.writeStartObject();
        json.writeStringField("name", tree.name(node));
        if (!file.isEmpty()) {
            json.writeStringField("file", file);
        }
        json.writeEndObject();
    }
}
