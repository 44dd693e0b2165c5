package offbox.export.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.counters.Reading;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.Groups;
import offbox.analysis.table.CostRow;
import offbox.binaries.Binary;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.profile.Function;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * The flat table of "offbox report".
 *
 * @param minPercent rows whose cost, the one that they are ordered by, is a smaller share are left out
 */
public record FlatReport(List<Dimension> keys, Order order, int limit, double minPercent) {
    private static final String UNKNOWN = "[unknown]";

    public enum Order {
        BY_SELF,
        BY_TOTAL,
        /** By self cost, without the rows that have none; text leaves out the totals. */
        SELF_ONLY
    }

    public void write(Analysis analysis, Format format, OutputStream out) throws IOException {
        write(analysis, Counters.NONE, format, out);
    }

    public void write(Analysis analysis, Counters counters, Format format, OutputStream out) throws IOException {
        long whole = analysis.total();
        List<Counters.Row> rows = new ArrayList<>();
        for (Counters.Row row : counters.table(analysis, keys)) {
            CostRow cost = row.cost();
            boolean large =
                    100 * Units.share(order == Order.BY_TOTAL ? cost.total() : cost.self(), whole) >= minPercent;
            if (large && (order != Order.SELF_ONLY || hasSelf(row))) {
                rows.add(row);
            }
        }
        if (order == Order.BY_TOTAL) {
            rows.sort((one, other) ->
                    Long.compare(other.cost().total(), one.cost().total()));
        }
        List<Counters.Row> shown = rows.subList(0, Math.min(limit, rows.size()));
        CounterColumns beside = new CounterColumns(counters, format, order == Order.BY_TOTAL);
        if (format.forPeople()) {
            text(analysis, shown, beside, format, out);
        } else {
            data(analysis, shown, beside, format, out);
        }
    }

    private static boolean hasSelf(Counters.Row row) {
        boolean found = row.cost().selfCount() > 0;
        for (Reading reading : row.readings()) {
            found |= reading.selfCount() > 0;
        }
        return found;
    }

    private void text(
            Analysis analysis, List<Counters.Row> rows, CounterColumns beside, Format format, OutputStream out)
            throws IOException {
        // Long names go last, where they push nothing aside.
        List<Dimension> shown = new ArrayList<>(keys);
        if (shown.remove(Dimension.SYMBOL)) {
            shown.add(Dimension.SYMBOL);
        }
        boolean totals = order != Order.SELF_ONLY && anyOfFrames();
        List<Column> columns = new ArrayList<>(List.of(Column.right("Self %"), Column.right("Self")));
        if (totals) {
            columns.addAll(List.of(Column.right("Total %"), Column.right("Total")));
        }
        columns.addAll(beside.headings(totals));
        for (Dimension key : shown) {
            columns.add(Column.left(key.title()));
        }
        Measure measure = analysis.measure();
        long whole = analysis.total();
        try (TableWriter table = TableWriter.of(format, out, columns)) {
            for (Counters.Row each : rows) {
                CostRow row = each.cost();
                table.text(Units.percent(row.self(), whole)).text(measure.format(row.self()));
                if (totals) {
                    table.text(Units.percent(row.total(), whole)).text(measure.format(row.total()));
                }
                beside.write(each.readings(), table);
                for (Dimension key : shown) {
                    table.text(label(analysis, row, key));
                }
                table.endRow();
            }
        }
    }

    private boolean anyOfFrames() {
        for (Dimension key : keys) {
            if (key.ofFrames()) {
                return true;
            }
        }
        return false;
    }

    private void data(
            Analysis analysis, List<Counters.Row> rows, CounterColumns beside, Format format, OutputStream out)
            throws IOException {
        List<Column> columns = new ArrayList<>();
        for (Dimension key : keys) {
            columns.add(Column.left(key.flag().replace('-', '_')));
        }
        columns.addAll(List.of(Column.right("self"), Column.right("total")));
        columns.addAll(beside.headings(true));
        try (TableWriter table = TableWriter.of(format, out, columns)) {
            for (Counters.Row row : rows) {
                for (Dimension key : keys) {
                    cell(table, analysis, row.cost(), key);
                }
                table.number(row.cost().self()).number(row.cost().total());
                beside.write(row.readings(), table);
                table.endRow();
            }
        }
    }

    private void cell(TableWriter table, Analysis analysis, CostRow row, Dimension key) throws IOException {
        Binary binary = binary(analysis, row);
        switch (key.kind()) {
            case SYMBOL -> table.text(analysis.functions().get(row.function()).fullName());
            case DSO -> table.text(binary == null ? null : binary.path());
            case SRCFILE -> table.text(row.file());
            case SRCLINE -> table.text(row.file() == null ? null : row.file() + ":" + row.line());
            case COMM -> table.text(thread(analysis, row).name());
            case PID -> table.number(thread(analysis, row).pid());
            case TID -> table.number(thread(analysis, row).tid());
            case CPU -> table.numberIf(row.cpu() != SampleTable.NO_CPU, row.cpu());
            case LABEL -> table.text(labelOf(row, key).isEmpty() ? null : labelOf(row, key));
        }
    }

    private String label(Analysis analysis, CostRow row, Dimension key) {
        Binary binary = binary(analysis, row);
        String file = row.file();
        return switch (key.kind()) {
            case SYMBOL -> analysis.functions().get(row.function()).name();
            case DSO -> binary != null ? binary.name() : row.function() < 0 ? "[no binary]" : "";
            case SRCFILE -> file == null ? UNKNOWN : file;
            case SRCLINE -> file == null ? UNKNOWN : file + ":" + row.line();
            case COMM -> thread(analysis, row).name();
            case PID ->
                thread(analysis, row).pid() + " " + thread(analysis, row).processName();
            case TID ->
                thread(analysis, row).tid() + " " + thread(analysis, row).name();
            case CPU -> row.cpu() == SampleTable.NO_CPU ? UNKNOWN : Integer.toString(row.cpu());
            case LABEL -> Groups.shown(key, labelOf(row, key));
        };
    }

    private String labelOf(CostRow row, Dimension key) {
        return row.labels()
                .get(keys.stream().filter(each -> each.label() != null).toList().indexOf(key));
    }

    private static @Nullable Binary binary(Analysis analysis, CostRow row) {
        return row.binary() == Function.NO_BINARY
                ? null
                : analysis.profile().binaries().get(row.binary());
    }

    private static RecordedThread thread(Analysis analysis, CostRow row) {
        return analysis.profile().threads().get(row.thread());
    }
}
