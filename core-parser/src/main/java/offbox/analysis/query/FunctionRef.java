package offbox.analysis.query;

import org.jspecify.annotations.Nullable;

/**
 * A function by name, which outlives a profile's ids. {@link FunctionTable} makes and resolves these.
 *
 * @param name the full name, or the short one for all its overloads
 * @param binary a recorded path or its last part; null for any
 */
public record FunctionRef(String name, @Nullable String binary) {
    /** Reads NAME or NAME@BINARY. */
    public static FunctionRef parse(String text) {
        int path = text.indexOf("@/");
        int at = path > 0 ? path : text.lastIndexOf('@');
        return at <= 0 ? new FunctionRef(text, null) : new FunctionRef(text.substring(0, at), text.substring(at + 1));
    }

    /** What {@link #parse} reads. */
    public String text() {
        return binary == null ? name : name + "@" + binary;
    }
}
