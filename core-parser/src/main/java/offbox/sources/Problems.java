package offbox.sources;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import offbox.diagnostics.Diagnostic;

/** What went wrong with the sources, each thing once, in an order that does not depend on which thread was first. */
final class Problems {
    private final Map<String, Diagnostic> byMessage = new TreeMap<>();

    synchronized void warn(String message, String remedy) {
        byMessage.put(message, Diagnostic.warning(Diagnostic.Topic.SYMBOLS, message, remedy));
    }

    synchronized List<Diagnostic> all() {
        return List.copyOf(byMessage.values());
    }
}
