package offbox.perfdata.tracing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The names that a format's "print fmt" line gives to the values or the flags of one field. */
final class ValueNames {
    private static final String FLAGS = "__print_flags(REC->";
    private static final String SYMBOLS = "__print_symbolic(REC->";

    private record Entry(long value, String name) {}

    private final boolean flags;
    private final List<Entry> entries = new ArrayList<>();

    private ValueNames(boolean flags) {
        this.flags = flags;
    }

    /** The tables by field name. One with an entry that is not a plain literal is left out, not guessed at. */
    static Map<String, ValueNames> parse(String printFormat) {
        Map<String, ValueNames> byField = new HashMap<>();
        for (String opening : List.of(FLAGS, SYMBOLS)) {
            for (int at = printFormat.indexOf(opening); at >= 0; ) {
                int start = at + opening.length();
                int end = closingParenthesis(printFormat, start);
                addTable(printFormat.substring(start, end), opening.equals(FLAGS), byField);
                at = printFormat.indexOf(opening, end);
            }
        }
        return byField;
    }

    private static int closingParenthesis(String text, int start) {
        int depth = 1;
        boolean quoted = false;
        for (int at = start; at < text.length(); at++) {
            char c = text.charAt(at);
            quoted ^= c == '"';
            if (!quoted && c == '(') {
                depth++;
            } else if (!quoted && c == ')' && --depth == 0) {
                return at;
            }
        }
        return text.length();
    }

    /** From {@code state & 0xff, "|", { 1, "S" }, { 2, "D" }}. */
    private static void addTable(String arguments, boolean flags, Map<String, ValueNames> byField) {
        int comma = arguments.indexOf(',');
        if (comma < 0) {
            return;
        }
        // A mask only hides flags that have no name here; any other arithmetic changes what the entries mean.
        int mask = flags ? arguments.indexOf('&') : -1;
        String field = arguments.substring(0, mask >= 0 && mask < comma ? mask : comma);
        ValueNames table = new ValueNames(flags);
        String[] entries = arguments.split("\\{", -1);
        for (int i = 1; i < entries.length; i++) {
            String[] parts = entries[i].split("\"", -1);
            if (parts.length >= 3) {
                long value = Literals.parse(parts[0].replace(",", ""));
                if (value == Literals.NONE) {
                    return;
                }
                table.entries.add(new Entry(value, parts[1]));
            }
        }
        if (!table.entries.isEmpty()) {
            byField.put(field.strip(), table);
        }
    }

    /** The value's name, or the names of its flags; null if there are none. */
    @Nullable
    String of(long value) {
        StringJoiner names = new StringJoiner("|");
        for (Entry entry : entries) {
            if (flags ? entry.value() != 0 && (value & entry.value()) == entry.value() : value == entry.value()) {
                names.add(entry.name());
            }
        }
        return names.length() == 0 ? null : names.toString();
    }
}
