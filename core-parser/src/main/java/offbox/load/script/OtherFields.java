package offbox.load.script;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Any other tracepoint: "a=1 b=2" is kept field by field, and what has another form as one text. */
final class OtherFields extends PrintedFields {
    private static final Pattern KEY = Pattern.compile("(?:^| )([A-Za-z_]\\w{0,63})=");

    /** A probe starts with its address; at a return, with those of the function and of its caller. */
    private static final Pattern PROBE = Pattern.compile("\\((\\p{XDigit}{1,16})(?: <- (\\p{XDigit}{1,16}))?\\) ?");

    private final IntArrayList addresses = new IntArrayList();
    private final List<String> names;
    private final int whole;

    OtherFields(String name, String first) {
        super(name);
        Matcher probe = PROBE.matcher(first);
        boolean isProbe = probe.lookingAt();
        if (isProbe && probe.group(2) == null) {
            addresses.add(layout.word("__probe_ip"));
        } else if (isProbe) {
            addresses.add(layout.word("__probe_func"));
            addresses.add(layout.word("__probe_ret_ip"));
        }
        String pairs = isProbe ? first.substring(probe.end()) : first;
        names = KEY.matcher(pairs).lookingAt() ? namesIn(pairs, KEY) : List.of();
        whole = layout.text(names.contains("text") ? "whole_text" : "text");
        names.forEach(layout::text);
    }

    @Override
    boolean read(String text, int tid, ScriptFrames stack) {
        String pairs = text;
        if (!addresses.isEmpty()) {
            Matcher probe = PROBE.matcher(text);
            if (!probe.lookingAt() || (probe.group(2) == null) != (addresses.size() == 1)) {
                return false;
            }
            for (int index = 0; index < addresses.size(); index++) {
                layout.set(addresses.getInt(index), Long.parseUnsignedLong(probe.group(index + 1), 16));
            }
            pairs = text.substring(probe.end());
        }
        if (!pairs.isEmpty() && !readPairs(pairs)) {
            layout.set(whole, pairs);
        }
        return true;
    }

    /** A value may hold blanks, so it runs up to the next name. */
    private boolean readPairs(String text) {
        if (names.isEmpty() || !text.startsWith(names.get(0) + "=")) {
            return false;
        }
        int start = 0;
        for (int index = 0; index < names.size(); index++) {
            start += names.get(index).length() + 1;
            int end = index + 1 == names.size() ? text.length() : text.indexOf(" " + names.get(index + 1) + "=", start);
            if (end < 0) {
                return false;
            }
            layout.set(whole + 1 + index, text.substring(start, end));
            start = end + 1;
        }
        return true;
    }
}
