package offbox.collect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import offbox.sources.Cache;
import org.jspecify.annotations.Nullable;

/** Copies of a machine's files that cannot change, so that a series of recordings fetches each only once. */
final class LastingCopies implements AutoCloseable {
    private final Map<String, Path> byKey = new HashMap<>();
    private Cache.@Nullable Scratch scratch;

    /** Until this is called nothing is kept, as a single recording has no use for it. */
    void begin() throws IOException {
        scratch = Cache.standard().scratch();
    }

    @Nullable
    Path get(String key) {
        return byKey.get(key);
    }

    void keep(String key, Path file) throws IOException {
        if (scratch != null && !byKey.containsKey(key)) {
            byKey.put(key, Files.copy(file, scratch.folder().resolve(Integer.toString(byKey.size()))));
        }
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }
}
