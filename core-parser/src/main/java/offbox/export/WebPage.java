package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import offbox.diagnostics.Diagnostic;
import offbox.text.Units;

/** Builds one HTML page that needs no network. Everything that it is given is text, and stays text. */
public final class WebPage {
    private final Writer out;

    /** A table's cell. One with a value is a number, and sorts by that. */
    public record Cell(String text, double value, double bar) {
        public static Cell text(String text) {
            return new Cell(text, Double.NaN, 0);
        }

        public static Cell number(String text, double value) {
            return new Cell(text, value, 0);
        }

        /** With a bar behind it. */
        public static Cell share(long part, long whole) {
            return new Cell(Units.percent(part, whole), (double) part, Units.share(part, whole));
        }
    }

    public WebPage(OutputStream stream, String title, String subtitle) throws IOException {
        out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
        out.write("""
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                """);
        element("title", "", title + " – Offbox");
        out.write("<style>\n" + FlameSvg.resource("page.css") + "</style>\n</head>\n<body>\n");
        element("h1", "", title);
        aside(subtitle);
    }

    public void heading(String text) throws IOException {
        element("h2", "", text);
    }

    public void paragraph(String text) throws IOException {
        element("p", "", text);
    }

    public void aside(String text) throws IOException {
        element("p", " class=\"aside\"", text);
    }

    /** A row of a list: a short label, a sentence, and perhaps a line in small print. */
    public void item(String label, String text, String detail) throws IOException {
        out.write("<div class=\"item\">");
        element("b", "", label);
        out.write("<div>");
        element("div", "", text);
        if (!detail.isEmpty()) {
            element("div", " class=\"aside\"", detail);
        }
        out.write("</div></div>\n");
    }

    public void diagnostics(List<Diagnostic> diagnostics) throws IOException {
        for (Diagnostic diagnostic : diagnostics) {
            item(
                    diagnostic.severity() == Diagnostic.Severity.WARNING ? "Warning" : "Note",
                    diagnostic.message(),
                    Objects.toString(diagnostic.remedy(), ""));
        }
    }

    /** A page has room for one, as its script finds its parts by their ids. */
    public void graph(FlameSvg graph) throws IOException {
        ByteArrayOutputStream svg = new ByteArrayOutputStream();
        graph.icicle(true).write(svg);
        String document = svg.toString(UTF_8);
        out.write("<div class=\"graph\">" + document.substring(document.indexOf("<svg")) + "</div>\n");
    }

    /** The reader can sort and search it. A table without rows is left out. */
    public void table(String title, List<String> columns, List<List<Cell>> rows) throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        heading(title);
        out.write("<div class=\"table\"><table>\n<thead><tr>");
        for (int column = 0; column < columns.size(); column++) {
            element(
                    "th",
                    Double.isNaN(rows.get(0).get(column).value()) ? "" : " class=\"number\"",
                    columns.get(column));
        }
        out.write("</tr></thead>\n<tbody>\n");
        for (List<Cell> row : rows) {
            out.write("<tr>");
            for (Cell cell : row) {
                String bar = cell.bar() > 0 ? " style=\"--share:" + Units.fixed(100 * cell.bar(), 1) + "%\"" : "";
                element(
                        "td",
                        Double.isNaN(cell.value()) ? "" : " class=\"number\" data-value=\"" + cell.value() + "\"" + bar,
                        cell.text());
            }
            out.write("</tr>\n");
        }
        out.write("</tbody></table></div>\n");
    }

    /** Leaves the stream open. */
    public void finish() throws IOException {
        out.write("<script>\n" + FlameSvg.resource("page.js") + "</script>\n</body>\n</html>\n");
        out.flush();
    }

    private void element(String tag, String attributes, String text) throws IOException {
        out.write("<" + tag + attributes + ">" + Escape.xml(text) + "</" + tag + ">\n");
    }
}
