package offbox.analysis.intervals;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.Highest;
import offbox.analysis.rows.RowClasses;
import offbox.analysis.rows.SelectedRows;
import offbox.tasks.Sized;

/** Sums a cost of calls or waits by the {@link CodePlace} at which they were made. */
public final class PlaceCosts implements Sized {
    private final List<CodePlace> places = new ArrayList<>();
    private final RowClasses classes;

    public record Sum(CodePlace place, long cost) {}

    private PlaceCosts(SelectedRows all) {
        CodePlaces finder = new CodePlaces(all.profile());
        Object2IntOpenHashMap<CodePlace> numbers = new Object2IntOpenHashMap<>();
        // By stack plus one, its place's number plus one.
        int[] known = new int[all.profile().stacks().size() + 1];
        classes = new RowClasses(PlaceCosts.class, all, row -> {
            int stack = all.stack(row);
            if (known[stack + 1] == 0) {
                known[stack + 1] = 1 + numbers.computeIfAbsent(finder.of(stack), this::add);
            }
            return known[stack + 1] - 1;
        });
    }

    private int add(CodePlace place) {
        places.add(place);
        return places.size() - 1;
    }

    /** The places with the most cost, the highest first. */
    public static List<Sum> highest(Analysis analysis, int count) {
        Analyzer analyzer = analysis.analyzer();
        Measure measure = analysis.measure();
        PlaceCosts costs =
                analyzer.remember(PlaceCosts.class, measure, () -> new PlaceCosts(analyzer.selectable(measure)));
        long[] weights = costs.classes.weightsOf(analysis.rows());
        Arrays.setAll(weights, place -> costs.places.get(place).name().isEmpty() ? 0 : weights[place]);
        return Arrays.stream(Highest.among(weights, count))
                .mapToObj(place -> new Sum(costs.places.get(place), weights[place]))
                .toList();
    }

    @Override
    public long bytes() {
        return classes.bytes() + 64L * places.size();
    }
}
