package offbox.export.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import offbox.analysis.counters.Counters;
import offbox.analysis.counters.Ratio;
import offbox.analysis.counters.Reading;
import offbox.analysis.query.Measure;
import offbox.export.Format;
import offbox.export.TableWriter;

/** The columns of other events and their ratios. People get either self or total figures, and programs both. */
final class CounterColumns {
    private final Counters counters;
    private final List<Measure> measures;
    private final boolean forPeople;
    private final boolean totals;

    CounterColumns(Counters counters, Format format, boolean totals) {
        this.counters = counters;
        this.measures = counters.measures();
        this.forPeople = format.forPeople();
        this.totals = totals;
    }

    /** @param afterTotals whether the columns follow one of totals, for which self figures must not be taken */
    List<TableWriter.Column> headings(boolean afterTotals) {
        List<String> names = new ArrayList<>();
        for (Measure event : counters.events()) {
            names.add(counters.title(event));
        }
        for (Ratio ratio : counters.ratios()) {
            names.add(forPeople ? ratio.title() : ratio.name());
        }
        List<TableWriter.Column> columns = new ArrayList<>();
        for (String name : names) {
            if (forPeople) {
                columns.add(TableWriter.Column.right(afterTotals && !totals ? name + " (self)" : name));
            } else {
                String key = name.toLowerCase(Locale.ROOT).replace("/", "_per_").replaceAll("[^a-z0-9]+", "_");
                columns.add(TableWriter.Column.right("self_" + key));
                columns.add(TableWriter.Column.right("total_" + key));
            }
        }
        return columns;
    }

    /** There is a reading for each of {@link Counters#measures}. */
    void write(List<Reading> readings, TableWriter table) throws IOException {
        for (Measure event : counters.events()) {
            Reading reading = readings.get(measures.indexOf(event));
            if (forPeople) {
                table.text(event.format(totals ? reading.total() : reading.self()));
            } else {
                table.number(reading.self()).number(reading.total());
            }
        }
        for (Ratio ratio : counters.ratios()) {
            Reading over = readings.get(measures.indexOf(ratio.over()));
            Reading under = readings.get(measures.indexOf(ratio.under()));
            if (forPeople) {
                table.text(ratio.format(totals ? ratio.ofTotal(over, under) : ratio.ofSelf(over, under)));
            } else {
                table.decimal(ratio.ofSelf(over, under)).decimal(ratio.ofTotal(over, under));
            }
        }
    }
}
