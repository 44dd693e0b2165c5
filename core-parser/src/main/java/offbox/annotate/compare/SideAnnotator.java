package offbox.annotate.compare;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.runs.Run;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.Annotator;
import offbox.annotate.AssemblySyntax;
import offbox.binaries.Binary;
import offbox.diagnostics.Progress;
import offbox.tasks.Cancellation;
import org.jspecify.annotations.Nullable;

/** Annotates functions in all the runs of one side, one run after another. */
public final class SideAnnotator implements AutoCloseable {
    private final List<Run> runs;
    private final Annotator.Setup setup;
    private final Progress progress;
    /** That of a side of one run, which need not look for its binaries again for each function. */
    private volatile @Nullable Annotator kept;

    /** @param setup serves every run, with that run's file as the recording */
    public SideAnnotator(List<Run> runs, Annotator.Setup setup, Progress progress) {
        this.runs = runs;
        this.setup = setup;
        this.progress = progress;
    }

    /**
     * The functions that {@code ref} names and that have a cost, the costliest first.
     *
     * @param located files that the user picked, by the paths that they stand for
     */
    public synchronized List<MeanAnnotation> annotate(
            Comparison comparison, Side side, FunctionRef ref, AssemblySyntax syntax, Map<String, Path> located) {
        Map<String, MeanAnnotation.Sum> sums = new LinkedHashMap<>();
        for (Run run : runs) {
            Cancellation.checkAt(0);
            if (runs.size() == 1 || comparison.runNames(side).contains(run.name())) {
                Analyzer analyzer = run.loader().get();
                for (Query query : comparison.queries(side)) {
                    add(sums, run, analyzer.ableTo(query).analyze(query), ref, syntax, located);
                }
            }
        }
        return sums.values().stream()
                .map(sum -> sum.mean(comparison.runs().of(side)))
                .sorted(Comparator.comparingLong(mean -> -mean.charge().total()))
                .toList();
    }

    /** Stops background work. Any thread may call it. */
    @Override
    public void close() {
        Annotator started = kept;
        if (started != null) {
            started.close();
        }
    }

    private void add(
            Map<String, MeanAnnotation.Sum> sums,
            Run run,
            Analysis analysis,
            FunctionRef ref,
            AssemblySyntax syntax,
            Map<String, Path> located) {
        FunctionTable functions = analysis.functions();
        Annotator known = runs.size() == 1 ? kept : null;
        Path file = run.file().toString().equals("-") ? null : run.file();
        Annotator annotator = known != null
                ? known
                : new Annotator(
                        analysis.profile(),
                        new Annotator.Setup(file, setup.symbols(), setup.sourceFolders(), setup.environment()),
                        progress);
        kept = annotator;
        try {
            for (int id : functions.findAll(ref).stream().toArray()) {
                Binary binary = functions.binary(id);
                CostRow cost = analysis.costOf(id);
                if (binary != null && cost != null && cost.total() > 0 && Annotator.canAnnotate(analysis, id)) {
                    sums.computeIfAbsent(
                                    functions.get(id).fullName() + "@" + binary.name(),
                                    key -> new MeanAnnotation.Sum(functions.get(id), binary))
                            .add(annotator.annotate(analysis, id, syntax, located));
                }
            }
        } finally {
            if (runs.size() > 1) {
                kept = null;
                annotator.close();
            }
        }
    }
}
