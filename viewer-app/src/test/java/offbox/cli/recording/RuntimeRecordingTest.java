package offbox.cli.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import offbox.testing.Checkout;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs of each runtime, in which outer calls middle and that calls leaf, recorded with no flag at all. */
@Tag("slow")
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RuntimeRecordingTest {
    private static final List<String> CALLS = List.of("outer", "middle", "leaf");
    private static final Pattern OWN = Pattern.compile("(?:main\\.|Work\\.)?(outer|middle|leaf)");
    private static final String THREAD_START = "_start|clone3?|__clone3?";

    @TempDir
    Path folder;

    private Workplace place;

    @BeforeEach
    void copyPrograms() throws Exception {
        place = new Workplace(folder);
        for (String name : List.of("plain.go", "cgo.go", "Work.java.txt", "work.js", "work.py")) {
            Files.copy(Checkout.fixture("recorded/" + name), folder.resolve(name.replace(".txt", "")));
        }
    }

    @ParameterizedTest
    @CsvSource({"plain.go,-ldflags=", "plain.go,-ldflags=-s -w", "cgo.go,-ldflags="})
    void go(String source, String linking) throws Exception {
        Programs.run(folder, "go", "build", linking, "-o", "work", source);

        assertThat(place.offbox("record", "--", "./work").success()).contains("For Go, added --call-graph fp");
        assertWholeStacks("perf.data", "runtime\\.goexit");
    }

    @Test
    void javaBehindAScriptWithItsMapInThePack() throws Exception {
        compileJava();
        place.script("start", "JAVA=${JAVA:-java}\nexec \"$JAVA\" -cp . Work");

        String said = place.with("JAVA_TOOL_OPTIONS", "-Dmine=1")
                .offbox("record", "-o", "work.tar", "--", "./start")
                .success();

        assertThat(said)
                .contains("For the JVM, added JAVA_TOOL_OPTIONS=")
                .containsPattern("Picked up .*PreserveFramePointer.* -Dmine=1");
        assertWholeStacks("work.tar", THREAD_START, "--no-host");
    }

    @Test
    void nodeLeavesNoLogBehind() throws Exception {
        assertThat(place.offbox("record", "--", Prerequisites.program("node"), "work.js")
                        .success())
                .contains("For Node, added NODE_OPTIONS=");

        assertWholeStacks("perf.data", THREAD_START);
        assertThat(folder).isDirectoryNotContaining("glob:**.log");
    }

    @Test
    void interpretedJavaScriptWithoutNamesIsExplained() throws Exception {
        String loop = "function f(n) { return n ? f(n - 1) + f(n - 1) : 1; } f(23)";
        Path node = Prerequisites.program("node");
        place.offbox(
                        "record",
                        "--runtime",
                        "none",
                        "-o",
                        "bare.data",
                        "--",
                        node,
                        "--no-opt",
                        "--no-sparkplug",
                        "--no-maglev",
                        "-e",
                        loop)
                .success();

        assertThat(place.read("info", "bare.data"))
                .anyMatch(line -> line.contains("--interpreted-frames-native-stack, as offbox record does"));
    }

    @Test
    void python() throws Exception {
        assertThat(place.offbox("record", "--", python313(), "work.py").success())
                .contains("For Python, added PYTHONPERFSUPPORT=1");

        assertWholeStacks("perf.data", THREAD_START);
    }

    @Test
    void aRunningJvmIsAskedForItsMapAndToldHowToRestart() throws Exception {
        compileJava();
        Process jvm = Workplace.await(
                place.start(Path.of(System.getProperty("java.home"), "bin", "java"), "Work", "forever"), "ready");
        try {
            String said = place.offbox("record", "--pid", jvm.pid(), "--duration", 1, "-o", "jvm.tar")
                    .success();

            assertThat(said).contains("jcmd PID Compiler.perfmap", "Restart it with -XX:+PreserveFramePointer");
            assertThat(place.read("fold", "jvm.tar", "--no-host")).anyMatch(stack -> stack.contains("Work."));
            assertThat(jvm.isAlive()).isTrue();
        } finally {
            Workplace.end(jvm);
        }
    }

    @Test
    void aRunningNodeWithoutAMapIsToldHowToRestart() throws Exception {
        Process node = Workplace.await(
                place.start(Prerequisites.program("node"), "-e", "console.log('ready'); for (;;);"), "ready");
        try {
            assertThat(place.offbox("record", "--pid", node.pid(), "--duration", 0.2)
                            .success())
                    .contains("Restart it with NODE_OPTIONS='--perf-basic-prof");
        } finally {
            Workplace.end(node);
        }
    }

    @Test
    void runtimeNoneAddsNothing() throws Exception {
        String said = place.offbox(
                        "record",
                        "--runtime",
                        "none",
                        "--",
                        Prerequisites.program("node"),
                        "-p",
                        "`options: ${process.env.NODE_OPTIONS}`")
                .success();

        assertThat(said).contains("options: undefined").doesNotContain("added");
    }

    private void compileJava() {
        Programs.run(folder, "javac", "--release", "17", "Work.java");
    }

    /** A version manager's script of that name may lead to no Python. */
    private Path python313() throws Exception {
        Path python = Prerequisites.program("python3.13");
        Prerequisites.require(place.start(python, "-c", "").waitFor() == 0, "python3.13 does not run");
        return python;
    }

    /** A compiler may inline one of the three, so it is their order that tells a false caller. */
    private void assertWholeStacks(String file, String start, String... options) {
        long own = 0;
        long whole = 0;
        String wrong = "";
        String[] folding = Stream.concat(Stream.of("--cost", "samples"), Stream.of(options))
                .toArray(String[]::new);
        for (String line : place.read("fold", file, folding)) {
            List<String> frames =
                    List.of(line.substring(0, line.lastIndexOf(' ')).split(";", -1));
            List<Integer> calls = frames.stream()
                    .map(OWN::matcher)
                    .filter(Matcher::matches)
                    .map(name -> CALLS.indexOf(name.group(1)))
                    .toList();
            long count = calls.isEmpty() ? 0 : Long.parseLong(line.substring(line.lastIndexOf(' ') + 1));
            own += count;
            if (count > 0
                    && frames.get(1).matches(start)
                    && calls.equals(calls.stream().distinct().sorted().toList())) {
                whole += count;
            } else if (count > 0) {
                wrong = line;
            }
        }
        assertThat(own).as("samples in the program's own code").isGreaterThan(100);
        assertThat((double) whole / own)
                .as("share of whole stacks, but for such as %s", wrong)
                .isGreaterThanOrEqualTo(0.95);
    }
}
