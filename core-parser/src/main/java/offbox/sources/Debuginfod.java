package offbox.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import offbox.bytes.BuildId;
import offbox.diagnostics.Progress;
import offbox.sources.debuginfod.ClientSettings;
import offbox.sources.debuginfod.Download;
import org.jspecify.annotations.Nullable;

/** Files by build id from debuginfod servers. Each is checked before it enters the cache. */
public final class Debuginfod {
    private static final long MISS_MILLIS = TimeUnit.MINUTES.toMillis(10);
    private static final String CONTENT = "content";
    private static final String SERVER = "server";
    private static final String SOURCE = "source";

    private final List<String> servers = new ArrayList<>();
    private final ClientSettings settings;
    private final boolean useThisMachine;
    private final Cache cache;
    private final Progress progress;
    private final Problems problems;

    /** A server that failed once is not asked again in this load, or each binary would wait for its time-out. */
    private final Set<String> failed = ConcurrentHashMap.newKeySet();

    /** Without {@code useThisMachine}, the cache of elfutils is read only in place of a server. */
    Debuginfod(
            List<String> urls,
            ClientSettings settings,
            boolean useThisMachine,
            Cache cache,
            Progress progress,
            Problems problems) {
        for (String url : urls) {
            // DEBUGINFOD_URLS may hold signature policies such as "ima:enforcing" between the servers.
            if (!url.isBlank() && !url.startsWith("ima:")) {
                String withScheme = url.contains("://") ? url : "http://" + url;
                servers.add(withScheme.endsWith("/") ? withScheme.substring(0, withScheme.length() - 1) : withScheme);
            }
        }
        this.settings = settings;
        this.useThisMachine = useThisMachine;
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
                ? fetch(id, SOURCE + TargetPaths.normalize(path), TargetPaths.name(path))
                : List.of();
    }

    /**
     * A file that is asked for.
     *
     * @param what the part of the path after the build id
     * @param name what the user knows the file by
     */
    private record Request(BuildId id, String what, String name) {
        String hex() {
            return BuildIdLayout.spellings(id).get(0);
        }

        String path() {
            return "/buildid/" + hex() + "/" + what;
        }

        boolean isForElf() {
            return !what.startsWith(SOURCE);
        }

        /** Each load looks for some, so the usual ones do without a digest, which is slow to start. */
        String key() {
            return "debuginfod-" + (isForElf() && hex().length() <= 128 ? hex() + "-" + what : digest(path()));
        }

        boolean hasId(Path file) {
            BuildId actual = ElfIds.of(file);
            return actual != null && actual.matches(id);
        }

        boolean isAnsweredBy(Path file) {
            return isForElf() ? hasId(file) && ElfIds.isWhole(file) : Files.isRegularFile(file);
        }
    }

    private List<Candidate> fetch(BuildId id, String what, String name) {
        Request request = new Request(id, what, name);
        Path entry = cache.find(request.key());
        if (entry != null && request.isAnsweredBy(entry.resolve(CONTENT))) {
            return offer(serverOf(entry), request, entry.resolve(CONTENT));
        }
        if (entry != null) {
            cache.discard(request.key());
        }
        Path stored = useThisMachine || !servers.isEmpty()
                ? StoredDownloads.inClientCache(settings.clientCache(), request.hex(), what)
                : null;
        if (stored != null && request.isAnsweredBy(stored)) {
            return offer(settings.clientCache().toString(), request, stored);
        }
        for (String server : servers) {
            Path file = failed.contains(server) ? null : ask(server, request);
            if (file != null) {
                return offer(withoutPassword(server), request, file);
            }
        }
        return List.of();
    }

    private static List<Candidate> offer(String server, Request request, Path file) {
        return List.of(new Candidate(new Server(server), request.path(), file, server + request.path()));
    }

    private @Nullable Path ask(String server, Request request) {
        String shown = withoutPassword(server);
        try {
            if (!server.startsWith("file:")) {
                return downloadWithRetries(server, request);
            }
            Path file = StoredDownloads.under(server, request.path());
            return file != null && isRight(file, shown, request) ? file : null;
        } catch (Download.TooLargeException e) {
            problems.warn(
                    request.name() + " was not downloaded from " + shown + ": " + e.getMessage() + ".",
                    "Raise DEBUGINFOD_MAXSIZE, which counts bytes.");
        } catch (Download.CannotStoreException e) {
            problems.warn(
                    request.name() + " was not downloaded: neither the cache nor the temporary folder can hold it ("
                            + e.getMessage() + ").",
                    "Free some disk space, or set OFFBOX_CACHE to a folder with more room.");
        } catch (IOException e) {
            failed.add(server);
            problems.warn(
                    "The debuginfod server " + shown + " failed (" + e.getMessage() + ") and was not asked again.",
                    "Check the address, the network and any proxy. DEBUGINFOD_TIMEOUT sets how many seconds to wait.");
        }
        return null;
    }

    private @Nullable Path downloadWithRetries(String server, Request request) throws IOException {
        if (missedLately(missKey(server, request))) {
            return null;
        }
        boolean cacheIsFull = false;
        for (int attempt = 1; ; ) {
            try (Cache.Scratch scratch = scratchFor(server, cacheIsFull)) {
                return download(server, request, scratch);
            } catch (Download.CannotStoreException e) {
                if (cacheIsFull) {
                    throw e;
                }
                cacheIsFull = true;
            } catch (Download.TooLargeException | Download.TooSlowException e) {
                throw e;
            } catch (IOException e) {
                if (attempt++ >= settings.attempts()) {
                    throw e;
                }
            }
        }
    }

    private Cache.Scratch scratchFor(String server, boolean temporary) throws Download.CannotStoreException {
        Cache.Scratch scratch = null;
        try {
            scratch = temporary ? Cache.temporaryScratch() : cache.scratchForEntry();
            Files.writeString(scratch.folder().resolve(SERVER), withoutPassword(server));
            return scratch;
        } catch (IOException e) {
            if (scratch != null) {
                scratch.close();
            }
            throw new Download.CannotStoreException(e);
        }
    }

    private @Nullable Path download(String server, Request request, Cache.Scratch scratch) throws IOException {
        Path content = scratch.folder().resolve(CONTENT);
        Download.Outcome outcome = new Download(server + escape(request.path()), content, settings, headers())
                .run("Downloading " + request.name(), progress);
        if (outcome == Download.Outcome.MISSING) {
            cache.publish(missKey(server, request), scratch);
            return null;
        }
        if (!isRight(content, withoutPassword(server), request)) {
            return null;
        }
        boolean surelyWhole = request.isForElf() || outcome == Download.Outcome.WHOLE;
        return (surelyWhole ? cache.publish(request.key(), scratch) : scratch.keepUntilExit()).resolve(CONTENT);
    }

    private boolean isRight(Path file, String server, Request request) throws IOException {
        if (request.isAnsweredBy(file)) {
            return true;
        }
        if (request.hasId(file)) {
            throw new IOException("what it sent for " + request.name() + " is cut off");
        }
        problems.warn(
                server + " sent a file for " + request.name() + " that does not have its build id; it is not used.",
                "Check that the address is that of a debuginfod server.");
        return false;
    }

    private Map<String, String> headers() {
        try {
            return settings.readHeaders();
        } catch (IOException e) {
            problems.warn(
                    "DEBUGINFOD_HEADERS_FILE names " + settings.headersFile()
                            + ", which cannot be read, so its headers were not sent.",
                    "Correct that variable, or unset it.");
            return Map.of();
        }
    }

    private static String missKey(String server, Request request) {
        return "miss-" + digest(server + request.path());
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
