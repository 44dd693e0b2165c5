package offbox.sources;

import java.nio.file.Path;

/** Settings from environment variables. An empty or unreadable value counts as none. */
final class Environment {
    private Environment() {}

    static String text(String name, String fallback) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? fallback : value;
    }

    static long number(String name, long fallback) {
        String text = text(name, "").strip();
        try {
            long value = text.isEmpty() ? 0 : Long.parseLong(text);
            return value > 0 ? value : fallback;
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    /** Java takes {@code user.home} from the password file, but perf and the user go by HOME. */
    static Path home() {
        return Path.of(text("HOME", System.getProperty("user.home")));
    }
}
