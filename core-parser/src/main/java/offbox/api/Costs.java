package offbox.api;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.binaries.Binary;
import offbox.diagnostics.InputException;
import offbox.export.Captions;
import offbox.export.FlameSvg;
import offbox.export.FoldedWriter;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import org.jspecify.annotations.Nullable;

/**
 * One cost of a recording, summed over a part of it. The methods that choose return a copy. Those that answer throw
 * {@link IllegalStateException} if the recording has no such cost or event, with a message that says how to record it.
 */
public final class Costs {
    private final Analyzer analyzer;
    private final Query query;

    private record Row(String name, @Nullable String binary, long self, long total) implements FunctionCost {}

    Costs(Analyzer analyzer, Query query) {
        this.analyzer = analyzer;
        this.query = query;
    }

    public Costs of(Cost cost) {
        return with(query.withCost(
                switch (cost) {
                    case PERIOD -> offbox.analysis.query.CostKind.PERIOD;
                    case SAMPLES -> offbox.analysis.query.CostKind.SAMPLES;
                    case SYSCALL_TIME -> offbox.analysis.query.CostKind.SYSCALL_TIME;
                    case OFF_CPU -> offbox.analysis.query.CostKind.OFF_CPU;
                    case WALL -> offbox.analysis.query.CostKind.WALL;
                    case CRITICAL_PATH -> offbox.analysis.query.CostKind.CRITICAL_PATH;
                }));
    }

    /** Sums the samples of one of {@link Recording#events()}. */
    public Costs ofEvent(String name) {
        return with(query.withEvent(name));
    }

    public Costs inProcess(int pid) {
        return with(query.withThreads(query.filter().threads().withPids(Set.of(pid))));
    }

    public Costs inThread(int tid) {
        return with(query.withThreads(query.filter().threads().withTids(Set.of(tid))));
    }

    /** Keeps a stretch of time, counted from the first sample. */
    public Costs between(Duration from, Duration to) {
        return with(query.withTime(new TimeRange(from.toNanos(), to.toNanos())));
    }

    /** Keeps the time that threads spend inside the spans of a function that last at least so long. */
    public Costs inSpans(String name, Duration atLeast) {
        return with(query.withLabel(LabelKeys.SPAN_NAME, Set.of(name))
                .withDuration(
                        IntervalKind.SPAN,
                        atLeast.isZero() ? DurationRange.ALL : DurationRange.atLeast(atLeast.toNanos())));
    }

    /** Keeps the stacks in which a regular expression is found in some function's name. */
    public Costs focusedOn(String regex) {
        return with(query.withFilter(query.filter().withFocus(regex)));
    }

    /** What the numbers count: "nanoseconds", "samples", or an event's own unit. */
    public String unit() {
        return analysis().measure().unit();
    }

    public long total() {
        return analysis().total();
    }

    /** Every function that a stack passes through, inlined ones too, from the highest self cost down. */
    public List<FunctionCost> functions() {
        Analysis analysis = analysis();
        FunctionTable functions = analysis.analyzer().functions();
        return analysis.table(Dimension.SYMBOL).stream()
                .map(row -> function(functions, row))
                .toList();
    }

    /** Writes an interactive SVG, and leaves the stream open. */
    public void writeFlameGraph(String title, OutputStream out) throws IOException {
        Analysis analysis = analysis();
        new FlameSvg(analysis.topDown(), new FlameColors(FlameColors.Scheme.FUNCTION, false))
                .title(title, Captions.of(analysis))
                .write(out);
    }

    /** Writes lines of "root;caller;leaf COST" in UTF-8, and leaves the stream open. */
    public void writeFolded(OutputStream out) throws IOException {
        FoldedWriter.write(analysis(), out);
    }

    private static FunctionCost function(FunctionTable functions, CostRow row) {
        Binary binary = functions.binary(row.function());
        String name = functions.get(row.function()).name();
        return new Row(name, binary == null ? null : binary.path(), row.self(), row.total());
    }

    private Costs with(Query changed) {
        return new Costs(analyzer, changed);
    }

    private Analysis analysis() {
        try {
            return analyzer.analyze(query);
        } catch (InputException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }
}
