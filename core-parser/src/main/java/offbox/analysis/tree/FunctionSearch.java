package offbox.analysis.tree;

import java.util.BitSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** What the user looks for in the short names of functions, whatever the case. Empty text finds nothing. */
public record FunctionSearch(String text, boolean regex) {
    public static final FunctionSearch NONE = new FunctionSearch("", false);

    /**
     * What a search found.
     *
     * @param functions ids of {@link FunctionTable}; not to be changed
     * @param weight the cost of the stacks through any of them
     * @param total the cost of all stacks
     */
    public record Matches(BitSet functions, long weight, long total) {
        public boolean contains(int function) {
            return function != FunctionTable.NONE && functions.get(function);
        }

        public double share() {
            return Units.share(weight, total);
        }
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    /** What is wrong with the regular expression, or null. */
    public @Nullable String problem() {
        return regex ? problemOf(text) : null;
    }

    /** What is wrong with a regular expression, in one line, or null. */
    public static @Nullable String problemOf(String regex) {
        try {
            Pattern.compile(regex);
            return null;
        } catch (PatternSyntaxException e) {
            return e.getDescription()
                    + (e.getIndex() < 0 ? "" : " at character " + Math.min(e.getIndex() + 1, regex.length()));
        }
    }

    /** The ids of the functions found; none if there is a {@link #problem()}. */
    public BitSet functionsIn(FunctionTable functions) {
        if (isEmpty() || problem() != null) {
            return new BitSet();
        }
        return functions.matching(pattern());
    }

    /** What it finds, and what the stacks through that cost in a tree. */
    public Matches in(TopDownTree tree) {
        BitSet found = functionsIn(tree.functions());
        long weight = 0;
        for (int node : found.isEmpty() ? new int[0] : tree.outermost(found)) {
            weight += tree.total(node);
        }
        return new Matches(found, weight, tree.total(CallTree.ROOT));
    }

    /** There must be no {@link #problem()}. */
    public Pattern pattern() {
        return Pattern.compile(text, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | (regex ? 0 : Pattern.LITERAL));
    }
}
