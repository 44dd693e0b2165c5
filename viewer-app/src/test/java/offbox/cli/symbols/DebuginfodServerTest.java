package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import offbox.cli.Run;
import offbox.testing.Prerequisites;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Against elfutils' own server. */
class DebuginfodServerTest extends SymbolsScenario {
    private Process server;
    private String url;

    @AfterEach
    void stopServer() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
    }

    private void serve(String buildId) throws IOException, InterruptedException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        url = "http://127.0.0.1:" + port;
        ProcessBuilder builder = new ProcessBuilder(
                        Prerequisites.program("debuginfod").toString(),
                        "-p",
                        "" + port,
                        "-d",
                        ":memory:",
                        "-F",
                        "served")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(file("log").toFile());
        builder.environment().clear();
        builder.environment().put("HOME", folder.toString());
        builder.environment().put("LD_PRELOAD", loopbackOnly());
        server = builder.start();
        for (int tries = 0; !has(buildId, "executable") || !has(buildId, "debuginfo"); tries++) {
            assertThat(tries).as(Files.readString(file("log"))).isLessThan(1200);
            Thread.sleep(50);
        }
    }

    /** Debian's debuginfod has no option for the address to listen on, so a library of ours narrows it to loopback. */
    private String loopbackOnly() throws IOException {
        write("loopback.c", """
                #include <netinet/in.h>
                #include <sys/syscall.h>
                #include <unistd.h>
                int bind(int socket, const struct sockaddr *wanted, socklen_t size) {
                    struct sockaddr_in four = {AF_INET, ((struct sockaddr_in *)wanted)->sin_port, {htonl(INADDR_LOOPBACK)}};
                    struct sockaddr_in6 six = {AF_INET6, four.sin_port, 0, {{{[10] = 255, 255, 127, 0, 0, 1}}}};
                    int family = wanted->sa_family;
                    return syscall(SYS_bind, socket, family == AF_INET ? &four : family == AF_INET6 ? &six : (void *)wanted, size);
                }
                """);
        sh("gcc -w -shared -fPIC loopback.c -o loopback.so");
        return file("loopback.so").toString();
    }

    private boolean has(String buildId, String what) {
        try (InputStream in =
                URI.create(url + "/buildid/" + buildId + "/" + what).toURL().openStream()) {
            return in.readAllBytes().length > 0;
        } catch (IOException notYet) {
            return false;
        }
    }

    @Test
    void suppliesCodeAndNamesOfWhatStacksPassThroughAndOnlyOnce() throws IOException, InterruptedException {
        write("idle.c", "void idle(void) {}\n");
        sh("gcc -g -shared -nostdlib -Wl,--build-id idle.c -o libidle.so");
        build("-L. -Wl,--no-as-needed,-rpath,\"$PWD\" -lidle");
        String id = buildId("app");
        String idle = buildId("libidle.so");
        sh("mkdir served; objcopy --only-keep-debug app served/app.debug; strip app");
        record("-N --buildid-mmap");
        sh("mv app libidle.so served");
        serve(id);

        assertThat(hottest("--no-host", "--debuginfod", url)).endsWith(INLINED);
        assertThat(Run.offbox("annotate", file("perf.data"), "stir", "--no-host", "--debuginfod", url)
                        .lines())
                .anyMatch(line -> line.matches(".*100.0 % +2 +static inline .*"));
        assertThat(Files.readString(file("log"))).contains(id).doesNotContain(idle);

        stopServer();
        Info cached = info("--no-host", "--debuginfod", url);
        assertThat(cached.binary("app").status()).isEqualTo("found");
        assertThat(cached.binary("app").source()).isEqualTo(url);
        assertThat(cached.binary("app").names()).isEqualTo("debug-info");
        assertThat(cached.diagnostics()).doesNotContain("failed");
        assertThat(info("--no-host").binary("app").status()).isEqualTo("found");
    }
}
