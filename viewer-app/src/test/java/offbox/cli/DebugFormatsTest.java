package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One program, built in every way of storing debug information, recorded by perf and read by offbox samples. */
@Tag("slow")
class DebugFormatsTest {
    private static final String PROGRAM = """
            volatile unsigned sink;
            static inline __attribute__((always_inline)) void mix(unsigned n) { while (n--) sink = sink * 31 + n; }
            static inline __attribute__((always_inline)) void stir(unsigned n) {
                mix(n);
            }
            __attribute__((noinline)) void work(unsigned n) {
                stir(n);
            }
            int main(int count, char **words) {
                work(count * 20000000u);
                return sink == 7;
            }
            """;

    /** Each runs in a folder of its name, and leaves the program as "app". */
    private static final Map<String, String> BUILDS = new TreeMap<>(Map.ofEntries(
            Map.entry("dwarf2", "gcc $O -gdwarf-2"),
            Map.entry("dwarf3", "gcc $O -gdwarf-3"),
            Map.entry("dwarf4", "gcc $O -gdwarf-4"),
            Map.entry("dwarf5", "gcc $O -gdwarf-5"),
            Map.entry("zlib", "gcc $O -g -gz"),
            Map.entry("zstd", "gcc $O -g && objcopy --compress-debug-sections=zstd app"),
            Map.entry("dwz", "gcc $O -g && cp app twin && dwz -m common app twin && test -f common && rm twin"),
            Map.entry(
                    "debuglink",
                    "gcc $O -g && objcopy --only-keep-debug app app.debug && objcopy -S --add-gnu-debuglink=app.debug app"),
            Map.entry("dwo4", "gcc $O -gdwarf-4 -gsplit-dwarf"),
            Map.entry("dwo5", "gcc $O -gdwarf-5 -gsplit-dwarf"),
            Map.entry("dwp4", "gcc $O -gdwarf-4 -gsplit-dwarf && dwp -e app && rm *.dwo"),
            Map.entry(
                    "dwp5",
                    "clang -O2 -gdwarf-5 -gsplit-dwarf -c app.c && clang -fuse-ld=lld app.o -o app && llvm-dwp -e app -o app.dwp && rm *.dwo"),
            Map.entry("lld", "clang $O -gdwarf-5 -fuse-ld=lld")));

    private static List<String> samples;

    @BeforeAll
    static void record(@TempDir Path folder) throws IOException {
        List.of("perf", "gcc", "clang", "ld.lld", "dwz", "llvm-dwp").forEach(Prerequisites::program);
        for (Map.Entry<String, String> build : BUILDS.entrySet()) {
            Path own = Files.createDirectory(folder.resolve(build.getKey()));
            Files.writeString(own.resolve("app.c"), PROGRAM);
            Programs.run(own, "sh", "-ec", "O='-O2 app.c -o app'; " + build.getValue());
        }
        String said = Programs.run(folder, "sh", "-c", """
                perf record -N -e cpu-clock:u -F 999 --call-graph dwarf,1024 \
                    -- sh -c 'for app in */app; do $app; done' >/dev/null 2>&1 && echo recorded || true
                """);
        Prerequisites.require(said.contains("recorded"), "perf may not record here");
        samples = offbox("samples", folder.resolve("perf.data"), "--no-host", "--symbols", folder, "--format=json")
                .lines();
    }

    static Iterable<String> builds() {
        return BUILDS.keySet();
    }

    @ParameterizedTest
    @MethodSource("builds")
    void inlinedFramesAndTheirLinesAreRight(String build) {
        Pattern stack = Pattern.compile("\"frames\":\\["
                + String.join(
                        ",",
                        frame(build, "mix", true, 2),
                        frame(build, "stir", true, 4),
                        frame(build, "work", false, 7),
                        frame(build, "main", false, 10)));

        assertThat(samples).anyMatch(sample -> stack.matcher(sample).find());
    }

    private static String frame(String build, String symbol, boolean inlined, int line) {
        return "\\{\"symbol\":\"%s\",\"dso\":\"[^\"]*/%s/app\",[^}]*\"inlined\":%s,[^}]*/%s/app.c\",\"line\":%d}"
                .formatted(symbol, build, inlined, build, line);
    }
}
