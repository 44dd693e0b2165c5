package offbox.sources.debuginfod;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The environment variables of elfutils' client, with the meanings of debuginfod-client-config(7).
 *
 * @param timeoutMillis how long a server may take for each 100 KB
 * @param attempts how often a request that fails is made
 * @param clientCache where elfutils keeps what gdb and perf have downloaded
 */
public record ClientSettings(
        long timeoutMillis,
        long totalMillis,
        long mostBytes,
        int attempts,
        @Nullable Path headersFile,
        Path clientCache,
        Proxies proxies) {
    private static final long DEFAULT_BYTES = 8L << 30;
    private static final int MOST_RETRIES = 20;

    public static ClientSettings of(Map<String, String> environment, Path home) {
        String headers = environment.getOrDefault("DEBUGINFOD_HEADERS_FILE", "");
        return new ClientSettings(
                TimeUnit.SECONDS.toMillis(limit(environment, "DEBUGINFOD_TIMEOUT", 90)),
                TimeUnit.SECONDS.toMillis(limit(environment, "DEBUGINFOD_MAXTIME", 0)),
                limit(environment, "DEBUGINFOD_MAXSIZE", DEFAULT_BYTES),
                1 + (int) Math.max(0, Math.min(MOST_RETRIES, number(environment, "DEBUGINFOD_RETRY_LIMIT", 2))),
                headers.isEmpty() ? null : Path.of(headers),
                clientCache(environment, home),
                new Proxies(environment));
    }

    private static Path clientCache(Map<String, String> environment, Path home) {
        String chosen = environment.getOrDefault("DEBUGINFOD_CACHE_PATH", "");
        if (!chosen.isEmpty()) {
            return Path.of(chosen);
        }
        Path old = home.resolve(".debuginfod_client_cache");
        String caches = environment.getOrDefault("XDG_CACHE_HOME", "");
        return Files.isDirectory(old)
                ? old
                : (caches.isEmpty() ? home.resolve(".cache") : Path.of(caches)).resolve("debuginfod_client");
    }

    /** Zero or less means none. */
    private static long limit(Map<String, String> environment, String name, long fallback) {
        long value = number(environment, name, fallback);
        return value > 0 ? value : Long.MAX_VALUE;
    }

    private static long number(Map<String, String> environment, String name, long fallback) {
        String text = environment.getOrDefault(name, "").strip();
        try {
            return text.isEmpty() ? fallback : Long.parseLong(text);
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    /** The lines of the headers file, by their names. */
    public Map<String, String> readHeaders() throws IOException {
        Map<String, String> headers = new LinkedHashMap<>();
        for (String line : headersFile == null
                ? List.<String>of()
                : Files.readAllLines(headersFile, StandardCharsets.ISO_8859_1)) {
            int colon = line.indexOf(':');
            if (colon > 0) {
                headers.put(
                        line.substring(0, colon).strip(),
                        line.substring(colon + 1).strip());
            }
        }
        return headers;
    }
}
