package offbox.annotate;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where a Python function is defined. Python's map gives only its file and its qualified name. */
final class PythonDefinitions {
    private static final Pattern DEFINITION =
            Pattern.compile("(\\s*)(?:async\\s+def|def|class)\\s+(\\w+).*", Pattern.UNICODE_CHARACTER_CLASS);

    private record Scope(int indent, String name) {}

    private PythonDefinitions() {}

    /**
     * The line of "Cart.total" or "outer.&lt;locals&gt;.inner". What has no definition of its own, such as a lambda,
     * gets that of the function around it, and a module its first line.
     */
    static int lineOf(String qualifiedName, List<String> lines) {
        List<String> wanted = Stream.of(qualifiedName.split("\\.", -1))
                .filter(part -> !part.startsWith("<"))
                .toList();
        List<Scope> open = new ArrayList<>();
        int found = 1;
        for (int at = 0; at < lines.size(); at++) {
            Matcher definition = DEFINITION.matcher(lines.get(at));
            if (definition.matches()) {
                int indent = definition.group(1).length();
                open.removeIf(scope -> scope.indent() >= indent);
                open.add(new Scope(indent, definition.group(2)));
                // A later definition replaces an earlier one, such as an @overload.
                found = open.stream().map(Scope::name).toList().equals(wanted) ? at + 1 : found;
            }
        }
        return found;
    }
}
