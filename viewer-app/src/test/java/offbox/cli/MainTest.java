package offbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.LabelFilter;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.options.PlainArguments;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.Failures;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import offbox.sources.SymbolOptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class MainTest {
    @TempDir
    Path folder;

    private Path stacks;

    @BeforeEach
    void writeStacks() throws IOException {
        stacks = Files.writeString(folder.resolve("in.folded"), "main;a 3\nmain;b;größe 2\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "report FILE --bogus|Unknown option: '--bogus'",
                "report|Missing required parameter: 'FILE'",
                "report FILE --sort size|--sort takes some of symbol",
                "report FILE --format xml|--format takes one of text, json, csv",
                "report FILE --limit -1|--limit takes a whole number from 0 up",
                "fold FILE --time 3,1|the earlier time first",
                "fold FILE --time 1,NaN|--time takes a number",
                "fold FILE --focus a(|Unclosed group",
                "fold FILE --pid me|--pid takes a whole number",
                "flamegraph FILE --width 3|--width takes a whole number from 400",
                "reprot FILE|neither a file nor a command"
            })
    void wrongUsageIsToldBeforeTheFileIsOpened(String line, String message) {
        Run run = offbox((Object[]) line.split(" ", -1));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message, "--help");
    }

    @Test
    void anUnusableInputGetsOneSentenceAndAStackTraceOnlyOnRequest() {
        Run run = offbox("info", folder.resolve("absent"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("does not exist");
        assertThat(offbox("--debug", "info", folder.resolve("absent")).err()).contains("\tat offbox.");
    }

    @Test
    void runningOutOfMemoryOnAWorkerSaysHowToGiveMore() {
        assertThat(Failures.explain(new CompletionException(new OutOfMemoryError())))
                .contains("OFFBOX_JAVA_OPTS=-Xmx");
    }

    @Test
    void everyCommandHasHelp() {
        for (String name : Commands.NAMES) {
            assertThat(offbox(name, "--help").lines().get(0)).startsWith("Usage: offbox " + name);
        }
        assertThat(offbox("help").out()).contains(Commands.NAMES);
        assertThat(offbox("--version").lines()).singleElement().asString().startsWith("Offbox ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "true|fold -",
                "true|report --merge-function b x --tree -s dso --drop-function a --merge-function c --symfs y",
                "true|flamegraph x -o - --title fold",
                "true|diff a --before-archive t b",
                "false|report",
                "false|report x y",
                "false|report x --limit",
                "false|report x --limit --tree",
                "false|report x --limit 1 --limit 2",
                "false|report x --limit=1",
                "false|report -- x",
                "false|report x --help"
            })
    void theShortCutForPlainArgumentsAgreesWithTheFullParserOrStandsAside(boolean plain, String line) {
        List<String> words = List.of(line.split(" ", -1));
        List<String> arguments = words.subList(1, words.size());
        Options quick = Commands.create(words.get(0)).options;
        Options full = Commands.create(words.get(0)).options;
        assertThat(PlainArguments.read(quick, arguments)).isEqualTo(plain);
        if (plain) {
            new Syntax(words.get(0), full).parse(arguments);
        }
        assertThat(quick.given.stream().map(Option::name))
                .isEqualTo(full.given.stream().map(Option::name).toList());
        assertThat(quick.declared.stream().map(Option::texts))
                .isEqualTo(full.declared.stream().map(Option::texts).toList());
    }

    @Test
    void theFlagsOfAQueryGiveThatQueryBack() {
        Query query = new Query(
                CostKind.SYSCALL_COUNT,
                "cycles:u",
                new Filter(
                        new ThreadFilter(
                                Set.of(1, 2), Set.of(3), Set.of("-bash", "a,b", " c"), Set.of(4), Set.of(5, 6)),
                        Set.of(0, 7),
                        new TimeRange(-1, 86_400_000_000_001L),
                        Map.of(IntervalKind.SYSCALL, new DurationRange(1, 2_500_000)),
                        List.of(
                                new LabelFilter(LabelKeys.ERRNO, Set.of()),
                                new LabelFilter(LabelKeys.SYSCALL_NAME, Set.of("read", "write"))),
                        "^a b$",
                        "@x"),
                new Shape(
                        false,
                        false,
                        false,
                        new MyCode(List.of("^-x"), List.of("a,b"), List.of(new FunctionRef("f", "app"))),
                        List.of(
                                Transform.merge(new FunctionRef("f(int, char)", "/opt/a b")),
                                Transform.focus(new FunctionRef("g", "[kernel.kallsyms]")),
                                Transform.merge(new FunctionRef("h", null)),
                                Transform.collapseBinary("/lib/x@y.so")),
                        Split.THREAD));
        Options options = new Options();
        QueryFlags flags = new QueryFlags(options);
        new Syntax("test", options).parse(query.flags());
        assertThat(flags.query()).isEqualTo(query);
    }

    @Test
    void oneSidesSymbolFlagsComeBeforeThePlainOnes() {
        Options options = new Options();
        SymbolFlags before = new SymbolFlags(options).side(options, "before");
        new Syntax("test", options)
                .parse(List.of(
                        "--archive",
                        "both",
                        "--before-archive",
                        "own",
                        "--symfs",
                        "x",
                        "--before-rootfs",
                        "y",
                        "--no-host"));
        Terminal terminal = new Terminal(
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                Map.of("DEBUGINFOD_URLS", " http://127.0.0.1:1 "),
                false);
        assertThat(before.symbols(terminal))
                .isEqualTo(new SymbolOptions(
                        List.of(),
                        Path.of("y"),
                        List.of(Path.of("own"), Path.of("both")),
                        null,
                        null,
                        true,
                        List.of("http://127.0.0.1:1")));
    }

    @Test
    void anOutputNeverReplacesTheInput() {
        assertThat(offbox("flamegraph", stacks, "-o", stacks).err()).contains("is an input");
        assertThat(stacks).content(UTF_8).startsWith("main;a 3");
    }

    @Test
    void aFilterOrTransformThatFindsNothingIsPointedOut() {
        assertThat(offbox("fold", stacks, "--comm", "nobody").err()).contains("Nothing passes the filters");
        assertThat(offbox("fold", stacks, "--cpu", "0").err()).contains("perf record --sample-cpu");
        assertThat(offbox("fold", stacks, "--drop-function", "c").err()).contains("--drop-function c names nothing");
    }

    @Test
    void aRealProcessWritesUtf8InAnyLocaleLoadsNoJavaFxAndEndsQuietlyWhenItsReaderLeaves() throws Exception {
        Files.write(
                stacks,
                IntStream.range(0, 50_000).mapToObj(n -> "größe;f" + n + " 1").toList());
        Path classes = folder.resolve("classes.log");
        Process process = java("fold", stacks.toString()).start();
        try (var out = process.inputReader(UTF_8)) {
            assertThat(out.readLine()).isEqualTo("größe;f0 1");
        }
        assertThat(process.waitFor()).isZero();
        assertThat(folder.resolve("err")).isEmptyFile();
        assertThat(classes)
                .content()
                .contains("offbox.cli.FoldCommand")
                .doesNotContain(" javafx.", " picocli.", " offbox.viewer.");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void redirectedFilesAreNeverReplaced() throws Exception {
        Path log = Files.writeString(folder.resolve("log"), "earlier\n");
        ProcessBuilder appending = java("report", "-", "--limit", "1")
                .redirectInput(stacks.toFile())
                .redirectOutput(Redirect.appendTo(log.toFile()));
        assertThat(appending.start().waitFor()).isZero();
        appending.command(java("fold", "-", "-o", "/dev/stdout").command());
        assertThat(appending.start().waitFor()).isZero();
        assertThat(log).content(UTF_8).startsWith("earlier\nstandard input, ").endsWith("main;b;größe 2\n");

        ProcessBuilder overInput =
                java("flamegraph", "-", "-o", stacks.toString()).redirectInput(stacks.toFile());
        assertThat(overInput.start().waitFor()).isEqualTo(Command.UNUSABLE_INPUT);
        assertThat(stacks).content(UTF_8).startsWith("main;a 3");
    }

    /** Offbox in a process of its own, with an empty environment. It writes the files err and classes.log. */
    private ProcessBuilder java(String... arguments) {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xlog:class+load:file=classes.log",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        line.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().clear();
        return builder;
    }
}
