package offbox.arch.syscalls;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads this package's resources, which tools/syscall-tables generates, all but the signatures. */
final class AbiTables {
    private AbiTables() {}

    /** The words of each line that is not a comment. */
    static List<String[]> rows(String name) {
        try (InputStream in = requireNonNull(AbiTables.class.getResourceAsStream(name + ".txt"), name)) {
            List<String[]> rows = new ArrayList<>();
            for (String line : new String(in.readAllBytes(), US_ASCII).split("\n", -1)) {
                if (!line.isBlank() && !line.startsWith("#")) {
                    rows.add(line.strip().split(" ", -1));
                }
            }
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
