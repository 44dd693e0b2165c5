package offbox.demangle;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A function's name without what it gained to stand apart from its namesakes: arguments, and a label that says where it
 * is defined. It does not depend on which other functions a recording has.
 */
public final class PlainName {
    private static final Pattern LABEL = Pattern.compile(" \\[(?!clone )([^\\[\\]]*[.#][^\\[\\]]*)]$");

    private PlainName() {}

    /** "vector&lt;int&gt;::size" gives "vector::size"; "put(int)" gives "put"; "helper [one.c]" gives "helper". */
    public static String of(String name) {
        String unlabelled = withoutLabel(name);
        return unlabelled.indexOf('<') < 0 && unlabelled.indexOf('(') < 0
                ? unlabelled
                : NameOutline.of(unlabelled).bare;
    }

    public static String labelled(String name, String label) {
        return label.isEmpty() ? name : name + " [" + label + "]";
    }

    /** "one.c", "main.cpp:12" or "#2"; empty if the name has none. */
    public static String label(String name) {
        Matcher label = name.endsWith("]") ? LABEL.matcher(name) : null;
        return label != null && label.find() ? label.group(1) : "";
    }

    public static String withoutLabel(String name) {
        String label = label(name);
        return label.isEmpty()
                ? name
                : name.substring(0, name.length() - labelled("", label).length());
    }
}
