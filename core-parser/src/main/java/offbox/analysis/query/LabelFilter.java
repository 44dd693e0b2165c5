package offbox.analysis.query;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import offbox.profile.LabelKey;

/**
 * Keeps the rows whose label fits. It leaves alone a table that does not have the label at all.
 *
 * @param values what the key's {@link LabelKey#match} asks for
 */
public record LabelFilter(LabelKey key, Set<String> values) {
    public LabelFilter {
        values = Sets.sorted(values);
    }

    /** Which of a column's texts pass. */
    public BitSet passing(List<String> texts) {
        Pattern pattern = key.match() == LabelKey.Match.PATTERN ? Pattern.compile(String.join("|", values)) : null;
        BitSet passing = new BitSet();
        for (int code = 0; code < texts.size(); code++) {
            passing.set(
                    code,
                    pattern != null
                            ? pattern.matcher(texts.get(code)).find()
                            : values.isEmpty() ? key.match() != LabelKey.Match.ABSENT : isNamed(texts.get(code)));
        }
        return passing;
    }
    /** A variable's name also stands for the places in it, such as "server+0x40". */
    private boolean isNamed(String text) {
        int offset = text.lastIndexOf("+0x");
        return values.contains(text)
                || values.contains(Filter.ANY_SPAN)
                || (offset > 0 && values.contains(text.substring(0, offset)));
    }
}
