package offbox.binaries;

import org.jspecify.annotations.Nullable;

/**
 * The machine that a recording was made on, as far as the recording says.
 *
 * @param arch as {@code uname -m} prints it
 */
public record Target(
        @Nullable String arch,
        @Nullable String hostname,
        @Nullable String kernelRelease) {
    public static final Target UNKNOWN = new Target(null, null, null);
}
