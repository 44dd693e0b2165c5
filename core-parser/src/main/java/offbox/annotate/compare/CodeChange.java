package offbox.annotate.compare;

import java.util.List;
import java.util.Objects;
import offbox.analysis.query.Side;
import org.jspecify.annotations.Nullable;

/**
 * A line or an instruction of a comparison, as people see it.
 *
 * @param delta of the total: after ÷ common factor − before
 * @param edited whether its text differs, or only one side has it
 */
public record CodeChange(Aligned<Part> sides, double delta, boolean edited) {
    /** One side of it. {@code key} is the line's number or the address. */
    public record Part(String key, String text, long total) {}

    public static List<CodeChange> of(PairedFile file, double factor) {
        return file.lines().stream()
                .map(row -> of(
                        row.map(line -> new Part(
                                Integer.toString(line.number()),
                                Objects.toString(line.text(), ""),
                                line.charge().total())),
                        factor,
                        PairedFile.isEdited(row)))
                .toList();
    }

    public static List<CodeChange> of(CodeComparison.PairedBlock block, double factor) {
        return block.instructions().stream()
                .map(row -> of(
                        row.map(one -> new Part(
                                Long.toHexString(one.address()),
                                Objects.toString(one.text(), ""),
                                one.charge().total())),
                        factor,
                        row.before() == null || row.after() == null))
                .toList();
    }

    private static CodeChange of(Aligned<Part> sides, double factor, boolean edited) {
        return new CodeChange(sides, (double) total(sides.after()) / factor - (double) total(sides.before()), edited);
    }

    /** Both sides have it, with different text. */
    public boolean isRewritten() {
        return edited && sides.before() != null && sides.after() != null;
    }

    public long total(Side side) {
        return total(sides.of(side));
    }

    public String key(Side side) {
        Part part = sides.of(side);
        return part == null ? "" : part.key;
    }

    public String text(Side side) {
        Part part = sides.of(side);
        return part == null ? "" : part.text;
    }

    /** That of the side after, if it has any. */
    public String text() {
        return text(Side.AFTER).isEmpty() ? text(Side.BEFORE) : text(Side.AFTER);
    }

    private static long total(@Nullable Part part) {
        return part == null ? 0 : part.total;
    }
}
