package offbox.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.diagnostics.Progress;
import offbox.elf.ElfFile;
import offbox.elf.SmallLibrary;
import offbox.sources.debuginfod.ClientSettings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Servers that misbehave, on loopback. DebuginfodServerTest has the real one. */
@Tag("slow")
class DebuginfodTest {
    private static final Map<String, String> PATIENT = Map.of("DEBUGINFOD_TIMEOUT", "0");
    private static byte[] library;
    private static BuildId id;

    @TempDir
    Path folder;

    private final Problems problems = new Problems();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<HttpServer> servers = new ArrayList<>();

    @BeforeAll
    static void build(@TempDir Path buildFolder) throws IOException {
        library = Files.readAllBytes(SmallLibrary.build(buildFolder, "gcc"));
        id = ElfFile.of(Bytes.of(library)).buildId();
    }

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    private String server(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().getRawPath() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            handler.handle(exchange);
        });
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static HttpHandler sending(int status, byte[] body) {
        return exchange -> {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        };
    }

    /** Sends the first half of the library and then nothing. */
    private static void stall(HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(200, library.length);
        exchange.getResponseBody().write(library, 0, library.length / 2);
        exchange.getResponseBody().flush();
    }

    private Debuginfod client(Map<String, String> environment, Progress progress, String... urls) {
        return new Debuginfod(
                List.of(urls),
                ClientSettings.of(environment, folder),
                true,
                new Cache(folder, Long.MAX_VALUE),
                progress,
                problems);
    }

    private List<Candidate> fetchWith(Map<String, String> environment, String... urls) {
        return client(environment, Progress.NONE, urls).executable(id, "libshop.so");
    }

    private List<Candidate> fetch(String... urls) {
        return client(PATIENT, Progress.NONE, urls).executable(id, "libshop.so");
    }

    private String problem() {
        assertThat(problems.all()).hasSize(1);
        return problems.all().get(0).message();
    }

    @Test
    void theNextServerIsAskedAndBothAMissAndAHitAreRemembered() throws IOException {
        String without = server(sending(404, new byte[1]));
        String with = server(sending(200, library));

        assertThat(fetch(without)).isEmpty();
        assertThat(fetch(without, with + "/").get(0).file()).hasBinaryContent(library);
        assertThat(fetch(without, with)).hasSize(1);

        assertThat(requests).hasSize(2).containsOnly("/buildid/" + id + "/executable null");
        assertThat(problems.all()).isEmpty();
    }

    @Test
    void aFileWithAnotherIdIsNeitherUsedNorKept() throws IOException {
        String liar = server(sending(200, library));

        for (int load = 0; load < 2; load++) {
            assertThat(client(PATIENT, Progress.NONE, liar).debugInfo(new BuildId("ab".repeat(20)), "app"))
                    .isEmpty();
        }
        assertThat(requests).hasSize(2);
        assertThat(problem()).contains("does not have its build id");
    }

    @Test
    void aServerThatStallsTimesOutAndIsNotAskedAgain() throws IOException {
        Debuginfod client = client(Map.of("DEBUGINFOD_TIMEOUT", "1"), Progress.NONE, server(DebuginfodTest::stall));

        assertThat(client.executable(id, "libshop.so")).isEmpty();
        assertThat(client.debugInfo(id, "libshop.so")).isEmpty();

        assertThat(requests).noneMatch(request -> request.contains("debuginfo"));
        assertThat(problem()).contains("it took too long");
    }

    @Test
    void progressIsReportedAndCancelEndsTheWait() throws IOException {
        Progress cancelsHalfway = new Progress() {
            private volatile boolean halfway;

            @Override
            public void report(String stage, double fraction) {
                halfway = stage.equals("Downloading libshop.so") && fraction > 0.4 && fraction < 0.6;
            }

            @Override
            public boolean isCancelled() {
                return halfway;
            }
        };
        Debuginfod client = client(PATIENT, cancelsHalfway, server(DebuginfodTest::stall));

        assertThatThrownBy(() -> client.executable(id, "libshop.so")).isInstanceOf(CancellationException.class);
        assertThat(folder.resolve("offbox-scratch")).isEmptyDirectory();
    }

    @Test
    void aTransferThatBreaksOffIsNotTakenForTheFile() throws IOException {
        String broken = server(exchange -> {
            stall(exchange);
            throw new IOException("closes the connection");
        });

        assertThat(fetch(broken)).isEmpty();
        assertThat(problem()).contains("failed");
    }

    @Test
    void aFileOverTheLimitIsRefused() throws IOException {
        Debuginfod client = client(Map.of("DEBUGINFOD_MAXSIZE", "100"), Progress.NONE, server(sending(200, library)));

        assertThat(client.executable(id, "libshop.so")).isEmpty();
        assertThat(problem()).contains("larger than 100 bytes");
    }

    @Test
    void aPasswordFollowsNoRedirectAndIsNeverShown() throws IOException {
        String mirror = server(sending(200, library));
        String front = server(exchange -> {
            exchange.getResponseHeaders().add("Location", mirror + "/moved");
            sending(302, new byte[1]).handle(exchange);
        });

        Candidate fetched = fetch(front.replace("://", "://me:word@")).get(0);

        assertThat(requests).containsExactly("/buildid/" + id + "/executable Basic bWU6d29yZA==", "/moved null");
        assertThat(fetched.source().name()).isEqualTo(front);
    }

    @Test
    void aSourcePathStaysInsideItsRequest() throws IOException {
        client(PATIENT, Progress.NONE, server(sending(200, new byte[1]))).source(id, "/src/../../a b?.c");

        assertThat(requests).containsExactly("/buildid/" + id + "/source/a%20b%3F.c null");
    }

    @Test
    void aCutFileOfUnstatedLengthIsNotKept() throws IOException {
        AtomicBoolean mended = new AtomicBoolean();
        String url = server(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(library, 0, mended.get() ? library.length : 5000);
            exchange.close();
        });
        assertThat(fetch(url)).isEmpty();
        assertThat(problem()).contains("is cut off");
        mended.set(true);
        assertThat(fetch(url).get(0).file()).hasBinaryContent(library);
    }

    @Test
    void aFailedRequestIsRepeatedUpToTheLimit() throws IOException {
        String busy = server(
                exchange -> sending(requests.size() < 3 ? 503 : 200, library).handle(exchange));
        assertThat(fetchWith(Map.of("DEBUGINFOD_RETRY_LIMIT", "0"), busy)).isEmpty();
        assertThat(requests).hasSize(1);
        assertThat(fetch(busy)).hasSize(1);
        assertThat(requests).hasSize(3);
    }

    @Test
    void aGzipEncodedReplyIsDecoded() throws IOException {
        String url = server(exchange -> {
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            try (GZIPOutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
                out.write(library);
            }
        });
        assertThat(fetch(url).get(0).file()).hasBinaryContent(library);
    }

    @Test
    void theProxyOfTheEnvironmentIsUsedWithItsPasswordUnlessTheHostIsExempt() throws IOException {
        String origin = server(sending(404, new byte[1]));
        String proxy = server(exchange -> {
                    exchange.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=\"office\"");
                    boolean known = "Basic bWU6d29yZA=="
                            .equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
                    sending(known ? 200 : 407, library).handle(exchange);
                })
                .replace("://", "://me:word@");
        assertThat(client(Map.of("http_proxy", proxy, "no_proxy", "example.org,127.0.0.1"), Progress.NONE, origin)
                        .debugInfo(id, "libshop.so"))
                .isEmpty();
        assertThat(fetchWith(Map.of("http_proxy", proxy), origin)).hasSize(1);
    }

    @Test
    void aFolderServesUnderAFileAddress() throws IOException {
        Path file = Files.write(
                Files.createDirectories(folder.resolve("a b/buildid/" + id)).resolve("executable"), library);
        Debuginfod client =
                client(PATIENT, Progress.NONE, folder.resolve("a b").toUri().toString());
        assertThat(client.executable(id, "libshop.so").get(0).file()).isEqualTo(file);
        assertThat(client.debugInfo(id, "libshop.so")).isEmpty();
        assertThat(problems.all()).isEmpty();
    }

    @Test
    void whatElfutilsHasDownloadedIsNotDownloadedAgain() throws IOException {
        Path stored = Files.createDirectories(folder.resolve(".cache/debuginfod_client/" + id));
        Files.write(stored.resolve("executable"), library);
        Files.createFile(stored.resolve("debuginfo"));
        Files.writeString(stored.resolve("source-1a2b3c4d-#src#a.c"), "int a;");
        Debuginfod client = client(PATIENT, Progress.NONE, server(sending(200, library)));
        assertThat(client.executable(id, "libshop.so").get(0).file()).isEqualTo(stored.resolve("executable"));
        assertThat(client.source(id, "/src/a.c").get(0).file()).hasContent("int a;");
        assertThat(client.debugInfo(id, "libshop.so")).hasSize(1);
        assertThat(requests).containsExactly("/buildid/" + id + "/debuginfo null");
    }

    @Test
    void aDownloadServesLaterWithoutAnyServer() throws IOException {
        String url = server(sending(200, library));
        fetch(url);
        assertThat(fetch().get(0).source().name()).isEqualTo(url);
    }

    @Test
    void aMissingHeadersFileIsNamedAndTheServerIsNotBlamed() throws IOException {
        String headers = folder.resolve("no-headers").toString();
        assertThat(fetchWith(Map.of("DEBUGINFOD_HEADERS_FILE", headers), server(sending(200, library))))
                .hasSize(1);
        assertThat(problem()).contains("DEBUGINFOD_HEADERS_FILE", headers).doesNotContain("server");
    }
}
