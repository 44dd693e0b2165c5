package offbox.viewer.table;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import javafx.scene.Node;
import offbox.export.Escape;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Notices;

/** Rows of a table as text, made off the UI thread. */
record TableText<R>(List<Column<R>> columns, List<R> rows) {
    private static final Pattern NUMBER = Pattern.compile("-?[0-9.]+");

    /** Separated by tabs, as they read on screen. */
    void copy(Node owner) {
        BackgroundWork.run(this::tabSeparated, text -> Notices.copy(owner, text), BackgroundWork::report);
    }

    void export(Node owner, String name) {
        String file = name.toLowerCase(Locale.ROOT).replace(' ', '-') + ".csv";
        Exports.text(owner, "Export table as CSV", file, out -> {
            out.write(csvLine(columns.stream().map(column -> column.title).toList()));
            for (R row : rows) {
                out.write(csvLine(columns.stream()
                        .map(column -> column.exported.apply(row))
                        .toList()));
            }
        });
    }

    private static String csvLine(List<String> cells) {
        return String.join(
                        ",",
                        cells.stream()
                                .map(cell -> NUMBER.matcher(cell).matches() ? cell : Escape.csv(cell))
                                .toList())
                + "\n";
    }

    private String tabSeparated() {
        StringJoiner lines = new StringJoiner(System.lineSeparator());
        lines.add(String.join("\t", columns.stream().map(column -> column.title).toList()));
        for (R row : rows) {
            lines.add(String.join(
                    "\t",
                    columns.stream()
                            .map(column -> Escape.terminal(column.text.apply(row)))
                            .toList()));
        }
        return lines.toString();
    }
}
