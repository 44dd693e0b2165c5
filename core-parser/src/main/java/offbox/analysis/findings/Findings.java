package offbox.analysis.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.Measure;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;

/**
 * What matters in a whole profile, whatever the filters. It takes time that grows with the profile.
 *
 * @param all a flaw of the recording that could change the answer, if there is one, and then the largest first
 * @param basis what their shares are shares of: "the CPU time"
 */
public record Findings(List<Finding> all, String basis) {
    private static final int MOST = 6;
    /** A profile with nothing as large as this is flat. */
    static final double STANDS_OUT = 0.10;

    private static final List<Finder> FINDERS = List.of(
            new SlowSpans(),
            new ContendedLocks(),
            new AwaitedWork(),
            new SlowTargets(),
            new SlowCalls(),
            new HotFunctions(),
            new TinyCalls(),
            new FailingCalls(),
            Overhead.ALLOCATOR,
            Overhead.COLLECTOR,
            Overhead.PAGE_FAULTS,
            new RunQueue(),
            new OddPhase());

    public static Findings of(Analyzer analyzer, MyCode myCode) {
        if (analyzer.measures().refusal(Query.DEFAULT) != null) {
            return new Findings(List.of(), "");
        }
        Inquiry inquiry = new Inquiry(analyzer.withCriticalPath(), myCode);
        List<Finding> found = new ArrayList<>();
        for (Finder finder : FINDERS) {
            found.addAll(finder.find(inquiry));
        }
        found.sort(Comparator.comparingDouble(Finding::share).reversed());
        double largest = found.isEmpty() ? 0 : found.get(0).share();
        List<Finding> all = new ArrayList<>(flaws(inquiry, Math.max(largest, STANDS_OUT)));
        if (largest < STANDS_OUT) {
            all.addAll(new FlatProfile().find(inquiry));
        }
        all.addAll(found.subList(0, Math.min(MOST, found.size())));
        return new Findings(List.copyOf(all), inquiry.basis());
    }

    private static List<Finding> flaws(Inquiry inquiry, double shareOfAnswer) {
        Measure measure = inquiry.analyzer.measures().resolve(Query.DEFAULT);
        return Flaws.undermining(inquiry.profile, measure, shareOfAnswer).stream()
                .limit(1)
                .map(flaw -> new Finding(
                        Finding.FLAW, flaw.share(), flaw.message(), Exhibit.of(Exhibit.View.RECORDING, Query.DEFAULT)))
                .toList();
    }
}
