package offbox.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import offbox.bytes.BuildId;
import offbox.diagnostics.Progress;
import org.jspecify.annotations.Nullable;

/** Files by build id from debuginfod servers. Each is checked before it enters the cache. */
public final class Debuginfod {
    private static final long MISS_MILLIS = TimeUnit.MINUTES.toMillis(10);
    private static final String CONTENT = "content";
    private static final String SERVER = "server";

    private final List<String> servers = new ArrayList<>();
    private final Download.Limits limits;
    private final Cache cache;
    private final Progress progress;
    private final Problems problems;

    /** A server that failed once is not asked again in this load, or each binary would wait for its time-out. */
    private final Set<String> failed = ConcurrentHashMap.newKeySet();

    Debuginfod(List<String> urls, Download.Limits limits, Cache cache, Progress progress, Problems problems) {
        for (String url : urls) {
            // DEBUGINFOD_URLS may hold signature policies such as "ima:enforcing" between the servers.
            if (!url.isBlank() && !url.startsWith("ima:")) {
                String withScheme = url.contains("://") ? url : "http://" + url;
                servers.add(withScheme.endsWith("/") ? withScheme.substring(0, withScheme.length() - 1) : withScheme);
            }
        }
        this.limits = limits;
        this.cache = cache;
        this.progress = progress;
        this.problems = problems;
    }

    /** The binary itself, which has the code and the unwind tables. {@code name} is for the progress display. */
    public List<Candidate> executable(BuildId id, String name) {
        return fetch(id, "executable", name);
    }

    public List<Candidate> debugInfo(BuildId id, String name) {
        return fetch(id, "debuginfo", name);
    }

    /** A source file, by the absolute path that the binary's debug info gives. */
    public List<Candidate> source(BuildId id, String path) {
        return path.startsWith("/")
                ? fetch(id, "source" + escape(TargetPaths.normalize(path)), TargetPaths.name(path))
                : List.of();
    }

    private List<Candidate> fetch(BuildId id, String what, String name) {
        if (servers.isEmpty()) {
            return List.of();
        }
        String request = "/buildid/" + BuildIdLayout.spellings(id).get(0) + "/" + what;
        String key = "debuginfod-" + digest(request);
        Path entry = cache.find(key);
        if (entry != null && !Files.isRegularFile(entry.resolve(CONTENT))) {
            cache.discard(key);
            entry = null;
        }
        for (int i = 0; entry == null && i < servers.size(); i++) {
            entry = ask(servers.get(i), request, what.startsWith("source") ? null : id, key, name);
        }
        if (entry == null) {
            return List.of();
        }
        String server = serverOf(entry);
        return List.of(new Candidate(new Server(server), request, entry.resolve(CONTENT), server + request));
    }

    private @Nullable Path ask(String server, String request, @Nullable BuildId expected, String key, String name) {
        String missKey = "miss-" + digest(server + request);
        if (failed.contains(server) || missedLately(missKey)) {
            return null;
        }
        String shown = withoutPassword(server);
        try (Cache.Scratch scratch = cache.scratch()) {
            Path content = scratch.folder().resolve(CONTENT);
            Files.writeString(scratch.folder().resolve(SERVER), shown);
            if (!new Download(server + request, content, limits).run("Downloading " + name, progress)) {
                cache.publish(missKey, scratch);
                return null;
            }
            BuildId actual = expected == null ? null : ElfIds.of(content);
            if (expected != null && (actual == null || !actual.matches(expected))) {
                problems.warn(
                        shown + " sent a file for " + name + " that does not have its build id; it is not used.",
                        "Check that the address is that of a debuginfod server.");
                return null;
            }
            return cache.publish(key, scratch);
        } catch (Download.TooLargeException e) {
            problems.warn(
                    name + " was not downloaded from " + shown + ": " + e.getMessage() + ".",
                    "Raise DEBUGINFOD_MAXSIZE, which counts bytes.");
        } catch (IOException e) {
            failed.add(server);
            problems.warn(
                    "The debuginfod server " + shown + " failed (" + e.getMessage() + ") and was not asked again.",
                    "Check the address and the network. DEBUGINFOD_TIMEOUT sets how many seconds to wait.");
        }
        return null;
    }

    private boolean missedLately(String missKey) {
        Path miss = cache.find(missKey);
        if (miss == null) {
            return false;
        }
        if (miss.resolve(SERVER).toFile().lastModified() > System.currentTimeMillis() - MISS_MILLIS) {
            return true;
        }
        cache.discard(missKey);
        return false;
    }

    private static String serverOf(Path entry) {
        try {
            return Files.readString(entry.resolve(SERVER));
        } catch (IOException e) {
            return "debuginfod";
        }
    }

    private static String withoutPassword(String url) {
        int host = url.indexOf("://") + "://".length();
        int path = url.indexOf('/', host);
        int at = url.lastIndexOf('@', path < 0 ? url.length() : path);
        return at < host ? url : url.substring(0, host) + url.substring(at + 1);
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    private static String escape(String path) {
        StringBuilder escaped = new StringBuilder();
        for (byte b : path.getBytes(UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "/-._~".indexOf(b) >= 0)) {
                escaped.append((char) b);
            } else {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return escaped.toString();
    }

    /** Where a download came from. It has nothing else to offer. */
    private record Server(String name) implements Source {
        @Override
        public Kind kind() {
            return Kind.SERVER;
        }

        @Override
        public List<Candidate> at(String targetPath) {
            return List.of();
        }

        @Override
        public List<Candidate> filedUnder(BuildId id) {
            return List.of();
        }

        @Override
        public List<Candidate> named(String fileName) {
            return List.of();
        }
    }
}
