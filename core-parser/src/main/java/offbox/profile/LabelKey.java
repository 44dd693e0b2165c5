package offbox.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property that samples or intervals may have. {@link LabelKeys} lists those that Offbox knows.
 *
 * @param name as flags, JSON and the saved profile spell it; it alone tells keys apart
 * @param title for headings and hover cards
 * @param kinds the intervals that have it; with none, it is a label of samples alone
 * @param flag how the command line filters by it, if it does
 * @param splits whether --split and --sort take it
 */
public record LabelKey(
        String name,
        String title,
        Type type,
        List<IntervalKind> kinds,
        @Nullable Flag flag,
        boolean splits) {
    public enum Type {
        TEXT,
        NUMBER,
        ADDRESS,
        /** In nanoseconds. */
        DURATION,
        /** An index into {@link Profile#threads()}. */
        THREAD,
        /** Another CPU than that of the row itself. */
        CPU,
        /** Any number of raw words. */
        WORDS,
        /** An id of {@link Profile#stacks()}. */
        STACK
    }

    /** What a filter's values are. */
    public enum Match {
        /** Whole texts, of which the label must be one. */
        NAMES,
        /** Regular expressions, of which one must be found in the label. */
        PATTERN,
        /** None: any row that has the label passes. */
        PRESENT,
        /** None: any row that lacks the label passes. */
        ABSENT
    }

    /** A flag that filters by the label. Its word stands before the values in a chip. */
    public record Flag(String name, Match match, String word, String help) {}

    public static LabelKey of(String name, String title, Type type, IntervalKind... kinds) {
        return new LabelKey(name, title, type, List.of(kinds), null, false);
    }

    /** For a key of the type {@link Type#TEXT}. */
    public LabelKey filteredBy(String flagName, Match match, String word, String help) {
        return new LabelKey(name, title, type, kinds, new Flag(flagName, match, word, help), splits);
    }

    /** For a key of the type {@link Type#TEXT}, or an address that samples have. */
    public LabelKey splitting() {
        return new LabelKey(name, title, type, kinds, flag, true);
    }

    public Match match() {
        return flag == null ? Match.NAMES : flag.match();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LabelKey key && name.equals(key.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
