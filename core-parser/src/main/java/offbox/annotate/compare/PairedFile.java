package offbox.annotate.compare;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import offbox.analysis.query.Side;
import offbox.annotate.Charge;
import offbox.annotate.SourceFile;
import offbox.diagnostics.Diagnostic;
import offbox.sources.TargetPaths;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a function in one source file, with those of both sides that are the same line on one row.
 *
 * @param problem why the lines could not be paired by their text
 */
public record PairedFile(
        Aligned<SourceFile> file,
        List<Aligned<SourceFile.Line>> lines,
        @Nullable Diagnostic problem) {
    /** So many lines stand around the function's. */
    private static final int CONTEXT = 3;
    /** Without the binary only sampled lines are known, and the function may begin this far before them. */
    private static final int MARGIN = 40;

    /** @param otherBuild whether the binaries of the sides differ */
    static PairedFile of(Aligned<SourceFile> file, boolean otherBuild) {
        SourceFile before = file.before();
        SourceFile after = file.after();
        if (before == null || after == null) {
            List<Aligned<SourceFile.Line>> lines = around(file.either(), CONTEXT).stream()
                    .map(line -> new Aligned<>(before == null ? null : line, after == null ? null : line))
                    .toList();
            return new PairedFile(file, lines, null);
        }
        String name = TargetPaths.name(after.path());
        if (before.found() == null || after.found() == null) {
            return new PairedFile(
                    file,
                    byDistance(before, after),
                    !otherBuild
                            ? null
                            : Diagnostic.warning(
                                    Diagnostic.Topic.SYMBOLS,
                                    "Without the text of both sides, the lines of " + name
                                            + " are paired by their distance from the function's first.",
                                    null));
        }
        if (otherBuild && before.found().equals(after.found())) {
            return new PairedFile(
                    file,
                    byDistance(withoutText(before), after),
                    Diagnostic.warning(
                            Diagnostic.Topic.SYMBOLS,
                            "The builds differ, but only one " + name
                                    + " was found, so its lines are paired by their distance from the function's first.",
                            "Give the sources that were built before with --before-source DIR."));
        }
        // A function that has changed places with another lines up only without its surroundings.
        List<Aligned<SourceFile.Line>> wide = byText(before, after, MARGIN);
        List<Aligned<SourceFile.Line>> narrow = byText(before, after, 0);
        return new PairedFile(file, trimmed(unchangedCode(narrow) > unchangedCode(wide) ? narrow : wide), null);
    }

    /** Whether the row's text differs, in more than white space, or only one side has it. */
    public static boolean isEdited(Aligned<SourceFile.Line> row) {
        SourceFile.Line before = row.before();
        SourceFile.Line after = row.after();
        return before == null
                || after == null
                || (before.text() != null
                        && after.text() != null
                        && !key(before).equals(key(after)));
    }

    public static boolean hasCode(Aligned<SourceFile.Line> row) {
        return (row.before() != null && row.before().hasCode())
                || (row.after() != null && row.after().hasCode());
    }

    public boolean hasText(Side side) {
        SourceFile own = file.of(side);
        return own != null && own.found() != null;
    }

    private static List<Aligned<SourceFile.Line>> byText(SourceFile before, SourceFile after, int margin) {
        List<SourceFile.Line> older = around(before, margin);
        List<SourceFile.Line> newer = around(after, margin);
        return new LinePartners(
                        older.stream().map(PairedFile::key).toList(),
                        newer.stream().map(PairedFile::key).toList())
                .withMovesAndEdits()
                .rows(older, newer);
    }

    private static List<Aligned<SourceFile.Line>> byDistance(SourceFile before, SourceFile after) {
        // Sampled lines alone do not tell where a function begins.
        int shift = before.lines().stream().anyMatch(PairedFile::isUnsampledCode)
                        && after.lines().stream().anyMatch(PairedFile::isUnsampledCode)
                ? firstOfCode(after) - firstOfCode(before)
                : 0;
        NavigableMap<Integer, Aligned<SourceFile.Line>> rows = new TreeMap<>();
        around(before, CONTEXT).forEach(line -> rows.put(line.number() + shift, new Aligned<>(line, null)));
        around(after, CONTEXT)
                .forEach(line -> rows.merge(
                        line.number(),
                        new Aligned<>(null, line),
                        (known, added) -> new Aligned<>(known.before(), line)));
        // A line that one side has no text for is not thereby new or gone.
        rows.replaceAll((number, row) -> new Aligned<>(
                Objects.requireNonNullElse(row.before(), new SourceFile.Line(number - shift, null, false, Charge.NONE)),
                Objects.requireNonNullElse(row.after(), new SourceFile.Line(number, null, false, Charge.NONE))));
        return rows.values().stream()
                .filter(row -> row.either().number() > Math.max(0, shift) || hasCode(row))
                .toList();
    }

    private static boolean isUnsampledCode(SourceFile.Line line) {
        return line.hasCode() && line.charge().total() == 0;
    }

    private static SourceFile withoutText(SourceFile file) {
        return new SourceFile(
                file.path(),
                null,
                file.lines().stream()
                        .filter(SourceFile.Line::hasCode)
                        .map(line -> new SourceFile.Line(line.number(), null, true, line.charge()))
                        .toList(),
                null);
    }

    private static int firstOfCode(SourceFile file) {
        return around(file, 0).get(0).number();
    }

    private static List<SourceFile.Line> around(SourceFile file, int margin) {
        return within(file.lines(), SourceFile.Line::hasCode, margin);
    }

    private static List<Aligned<SourceFile.Line>> trimmed(List<Aligned<SourceFile.Line>> rows) {
        return within(rows, PairedFile::hasCode, CONTEXT);
    }

    private static <T> List<T> within(List<T> all, Predicate<T> counts, int margin) {
        IntSummaryStatistics places = IntStream.range(0, all.size())
                .filter(at -> counts.test(all.get(at)))
                .summaryStatistics();
        return all.subList(Math.max(0, places.getMin() - margin), Math.min(all.size(), places.getMax() + margin + 1));
    }

    private static long unchangedCode(List<Aligned<SourceFile.Line>> rows) {
        return rows.stream()
                .filter(row -> !isEdited(row)
                        && row.before() != null
                        && row.before().hasCode()
                        && row.either().hasCode())
                .count();
    }

    private static String key(SourceFile.Line line) {
        return Objects.requireNonNullElse(line.text(), "").strip().replaceAll("\\s+", " ");
    }
}
