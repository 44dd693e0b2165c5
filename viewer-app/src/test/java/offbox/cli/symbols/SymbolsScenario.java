package offbox.cli.symbols;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import offbox.cli.Run;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Builds and records in a folder, and reads the perf.data there through the command line, with a cache of its own. */
@Tag("slow")
abstract class SymbolsScenario {
    /** The hottest stack of {@link #PROGRAM} with debug info, and with only a symbol table. */
    static final String INLINED = ";main;grind;stir";

    static final String NAMED = ";main;grind";

    /** With -DLARGER it is another build that maps more pages. */
    private static final String PROGRAM = """
            static volatile long sink;
            static inline __attribute__((always_inline)) void stir(long n) { while (n--) sink = sink * 3 + 1; }
            static __attribute__((noinline, noclone)) void grind(long n) { stir(n); }
            #ifdef LARGER
            void padding(void) { __asm__(".skip 140000"); }
            #endif
            int main(int argc, char **argv) { grind(argc * 15000000L); return 0; }
            """;

    @TempDir
    Path folder;

    @BeforeEach
    final void prepare() throws IOException {
        folder = folder.toRealPath();
        System.setProperty("offbox.cache", file("cache").toString());
        write("app.c", PROGRAM);
    }

    @AfterEach
    final void restoreCache() {
        System.clearProperty("offbox.cache");
    }

    final Path file(String name) {
        return folder.resolve(name);
    }

    final Path write(String name, String content) throws IOException {
        Files.createDirectories(file(name).getParent());
        return Files.writeString(file(name), content);
    }

    final String sh(String script) {
        return Programs.run(folder, "sh", "-ec", script).strip();
    }

    /** Builds "app". */
    final void build(String options) {
        Prerequisites.program("gcc");
        sh("gcc -O1 -g -Wl,--build-id app.c -o app " + options);
    }

    /** Records "app", or the command after a "--" in the options, in user space only. */
    final void record(String options) {
        record("cpu-clock:u", options);
    }

    final void record(String event, String options) {
        Prerequisites.program("perf");
        Prerequisites.require(
                sh("perf stat -e " + event + " true 2>/dev/null || echo refused")
                        .isEmpty(),
                "perf may not record");
        sh("perf record -q --no-bpf-event -e " + event + " -c 250000 -m 128 --call-graph dwarf,1024 " + options
                + (options.contains("-- ") ? "" : " ./app"));
    }

    final String buildId(String name) {
        return sh("readelf -n " + name + " | sed -n 's/.*Build ID: //p'");
    }

    final Info info(Object... options) {
        return new Info(run(List.of("info", "--format", "json"), options));
    }

    /** Each folded stack, without its cost. */
    final List<String> stacks(Object... options) {
        return run(List.of("fold"), options).lines().stream()
                .sorted(Comparator.comparingLong(line -> -Long.parseLong(line.substring(line.lastIndexOf(' ') + 1))))
                .map(line -> line.substring(0, line.lastIndexOf(' ')))
                .toList();
    }

    final String hottest(Object... options) {
        return stacks(options).get(0);
    }

    final Run run(List<String> command, Object... options) {
        return Run.offbox(Stream.of(command, List.of(file("perf.data")), List.of(options))
                .flatMap(List::stream)
                .toArray());
    }
}
