package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/**
 * Writes the text of "perf script -F +pid": a heading for each sample, then its frames from the leaf up. Its readers
 * match it with regular expressions, so names are changed where they would mislead those.
 */
public final class PerfScriptWriter {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int ADDRESS_WIDTH = 16;
    private static final double MOST_MISPLACED = 0.25;

    private final TopDownTree tree;
    private final Map<StackFrame, byte[]> linesByFrame = new HashMap<>();
    private final byte[][] linesByNode;

    private PerfScriptWriter(TopDownTree tree) {
        this.tree = tree;
        linesByNode = new byte[tree.size()][];
    }

    /** A warning if counting the entries, as most readers of this text do, would put much of the cost in the wrong place. */
    public static @Nullable Diagnostic caveat(Analysis analysis) {
        SelectedRows rows = analysis.rows();
        double mean = (double) rows.totalWeight() / Math.max(1, rows.size());
        double misplaced = 0;
        for (int row = 0; row < rows.size(); row++) {
            misplaced += Math.max(0, rows.weight(row) - mean);
        }
        return misplaced <= MOST_MISPLACED * rows.totalWeight()
                ? null
                : Diagnostic.warning(
                        Diagnostic.Topic.RECORDING,
                        "The entries of this text differ widely in cost, so a reader that only counts them, such as Firefox Profiler or FlameScope, shows wrong shares.",
                        "Export as speedscope or pprof, which keep the costs.");
    }

    static void write(Analysis analysis, OutputStream target) throws IOException {
        PerfScriptWriter frames = new PerfScriptWriter(analysis.topDownByFrame());
        OutputStream out = new BufferedOutputStream(target, 1 << 16);
        List<String> threads = analysis.profile().threads().stream()
                .map(PerfScriptWriter::thread)
                .toList();
        Measure measure = analysis.measure();
        String event = measure.cost().ofIntervals() ? null : measure.eventName();
        String ending = " " + word(event == null ? measure.cost().flag() : event) + ": \n";
        SelectedRows rows = analysis.rows();
        StringBuilder heading = new StringBuilder();
        for (int row = 0; row < rows.size(); row++) {
            heading.setLength(0);
            heading.append(threads.get(rows.thread(row)));
            if (rows.cpu(row) != SampleTable.NO_CPU) {
                padded(heading.append('['), Integer.toString(rows.cpu(row)), 3, '0')
                        .append("] ");
            }
            long time = Math.max(0, rows.time(row));
            heading.append(time / NANOS_PER_SECOND).append('.');
            padded(heading, Long.toString(time % NANOS_PER_SECOND / 1000), 6, '0')
                    .append(": ");
            padded(heading, Long.toString(rows.weight(row)), 10, ' ').append(ending);
            out.write(heading.toString().getBytes(UTF_8));
            for (int node = frames.tree.nodeOf(rows, row); node != CallTree.ROOT; node = frames.tree.parent(node)) {
                out.write(frames.line(node));
            }
            out.write('\n');
        }
        out.flush();
    }

    /** A line that starts with # is a comment, and a file that starts with a brace is taken for JSON. */
    private static String thread(RecordedThread thread) {
        String name = Escape.terminal(thread.name()).strip();
        boolean misleads = name.isEmpty() || name.charAt(0) == '#' || name.charAt(0) == '{';
        return (misleads ? "_" : "") + name + " " + Math.max(0, thread.pid()) + "/" + Math.max(0, thread.tid()) + " ";
    }

    private byte[] line(int node) {
        if (linesByNode[node] == null) {
            StackFrame frame = tree.frame(node);
            linesByNode[node] = linesByFrame.computeIfAbsent(
                    frame == null ? StackFrame.of(tree.function(node)) : frame, this::spell);
        }
        return linesByNode[node];
    }

    /** Readers drop a frame whose name starts with a parenthesis, and one whose path has a blank. */
    private byte[] spell(StackFrame frame) {
        String name = Escape.terminal(tree.functions().get(frame.function()).name())
                .replace("(anonymous namespace)", "{anonymous}");
        Binary binary = tree.functions().binary(frame.function());
        return padded(new StringBuilder("\t"), Long.toHexString(frame.address()), ADDRESS_WIDTH, ' ')
                .append(name.startsWith("(") ? " _" : " ")
                .append(name)
                .append(" (")
                .append(binary == null ? "[unknown]" : word(binary.path()))
                .append(")\n")
                .toString()
                .getBytes(UTF_8);
    }

    private static String word(String text) {
        return Escape.terminal(text).replace(' ', '_');
    }

    private static StringBuilder padded(StringBuilder into, String text, int width, char filler) {
        for (int missing = width - text.length(); missing > 0; missing--) {
            into.append(filler);
        }
        return into.append(text);
    }
}
