package offbox.demangle;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A function's name, or an argument within one, split into its bare text and the bracketed lists that hang on it. The
 * lists are hidden until they are revealed.
 */
final class NameOutline {
    /** A list that is no longer than this reads better whole than with gaps. */
    private static final int SHORT_LIST = 16;

    private static final int DEEPEST = 64;
    private static final String GAP = "...";
    private static final String OPERATOR = "operator";
    private static final List<String> OPERATORS =
            List.of("()", "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "<", ">", ",");
    private static final List<String> QUALIFIERS = List.of(" const", " volatile", " &&", " &");

    /** Template arguments, or parameters with the qualifiers that follow them. */
    static final class Arguments {
        final String opening;
        final List<NameOutline> items = new ArrayList<>();
        String qualifiers = "";
        boolean revealed;
        boolean qualifiersRevealed;

        Arguments(String opening) {
            this.opening = opening;
        }

        private void write(StringBuilder out) {
            int length = 0;
            for (NameOutline item : items) {
                length += item.bare.length() + 2;
            }
            out.append(opening);
            boolean inGap = false;
            for (int at = 0; at < items.size(); at++) {
                NameOutline item = items.get(at);
                boolean shown = item.revealed || length <= SHORT_LIST;
                if (shown || !inGap) {
                    out.append(at == 0 ? "" : ", ").append(shown ? item.spelled() : GAP);
                }
                inGap = !shown;
            }
            out.append(opening.equals("(") ? ')' : '>').append(qualifiersRevealed ? qualifiers : "");
        }
    }

    final String bare;
    /** By twice the place in the bare text, plus one for parameters. */
    final NavigableMap<Integer, Arguments> lists;

    boolean revealed;

    private NameOutline(String bare, NavigableMap<Integer, Arguments> lists) {
        this.bare = bare;
        this.lists = lists;
    }

    static NameOutline of(String name) {
        return new Reader(name).item(0);
    }

    /** With the lists that were revealed. */
    String spelled() {
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Map.Entry<Integer, Arguments> entry : lists.entrySet()) {
            if (entry.getValue().revealed) {
                out.append(bare, done, entry.getKey() / 2);
                done = entry.getKey() / 2;
                out.append(bare.startsWith("<", done - 1) && entry.getKey() % 2 == 0 ? " " : "");
                entry.getValue().write(out);
            }
        }
        return out.append(bare, done, bare.length()).toString();
    }

    private static final class Reader {
        private final String text;
        private int at;

        Reader(String text) {
            this.text = text;
        }

        /** Up to the comma or the bracket that ends it. */
        NameOutline item(int depth) {
            StringBuilder bare = new StringBuilder();
            NavigableMap<Integer, Arguments> lists = new TreeMap<>();
            // Brackets that follow no name are text: "(anonymous namespace)", "<T as Trait>".
            int open = 0;
            boolean afterName = false;
            while (at < text.length()) {
                char c = text.charAt(at);
                String opening = afterName && depth < DEEPEST ? opening() : null;
                if (opening != null) {
                    Arguments list = list(opening, depth + 1);
                    lists.putIfAbsent(2 * bare.length() + (c == '(' ? 1 : 0), list);
                } else if (!afterName && text.startsWith(OPERATOR, at)) {
                    bare.append(operator());
                    afterName = true;
                } else if (take("->")) {
                    bare.append("->");
                    afterName = false;
                } else if (depth > 0 && open == 0 && (c == ',' || c == '>' || c == ')')) {
                    break;
                } else {
                    open += "<([".indexOf(c) >= 0 ? 1 : ">)]".indexOf(c) >= 0 && open > 0 ? -1 : 0;
                    afterName = c == '_' || c == '}' || c == ']' || Character.isLetterOrDigit(c);
                    bare.append(text.charAt(at++));
                }
            }
            String whole = bare.toString();
            return new NameOutline(lists.containsKey(2 * whole.length()) ? whole : whole.stripTrailing(), lists);
        }

        private @Nullable String opening() {
            if (text.startsWith("::<", at) && !text.startsWith("::<impl ", at) && !text.startsWith("::<lambda", at)) {
                return "::<";
            }
            return text.charAt(at) == '<' ? "<" : text.charAt(at) == '(' ? "(" : null;
        }

        private Arguments list(String opening, int depth) {
            Arguments list = new Arguments(opening);
            at += opening.length();
            while (at < text.length() && !take(")") && !take(">")) {
                list.items.add(item(depth));
                take(",");
                take(" ");
            }
            int start = at;
            for (String qualifier : opening.equals("(") ? QUALIFIERS : List.<String>of()) {
                take(qualifier);
            }
            list.qualifiers = text.substring(start, at);
            return list;
        }

        private String operator() {
            int start = at;
            at += OPERATOR.length();
            for (String symbol : OPERATORS) {
                if (take(symbol)) {
                    break;
                }
            }
            while (at < text.length() && "+-*/%^&|~!=".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            String name = text.substring(start, at);
            at += text.startsWith(" <", at) ? 1 : 0;
            return name;
        }

        private boolean take(String expected) {
            boolean found = text.startsWith(expected, at);
            at += found ? expected.length() : 0;
            return found;
        }
    }
}
