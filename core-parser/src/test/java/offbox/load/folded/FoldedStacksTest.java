package offbox.load.folded;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import offbox.analysis.query.Measures;
import offbox.analysis.query.Query;
import offbox.bytes.Bytes;
import offbox.diagnostics.Progress;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.sources.Cache;
import offbox.testing.Imports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldedStacksTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "main;parse line 3\nmain 1\n",
                "main;parse line 3\nmain 1",
                "main;parse line 3\r\nmain 1\r\n",
                "main;parse line 3\rmain 1\r",
                "\uFEFFmain;parse line 3\n\uFEFFmain 1\n",
                "\n\nmain;parse line 3\n  \nmain 1\n\n",
                "# made by a script; run 2\nmain;parse line 3\n#\nmain 1\n",
                "  main; parse line \t3 \nmain;   1\n",
                "main;parse line 3.0\nmain;idle 0\nmain 1e0\n"
            })
    void spellingsOfTheSameStacksReadAlike(String text) throws IOException {
        assertThat(new FoldedStacks().recognizes(Bytes.of(text.getBytes(UTF_8))))
                .isTrue();
        assertThat(lines(read(text))).containsExactly("<> main;parse line 3", "<> main 1");
    }

    @Test
    void powerShellsUtf16IsRead() throws IOException {
        byte[] bytes = "\uFEFFmain;größe 3\r\n".getBytes(UTF_16LE);
        assertThat(new FoldedStacks().recognizes(Bytes.of(bytes))).isTrue();
        assertThat(lines(read(bytes))).containsExactly("<> main;größe 3");
    }

    @Test
    void namesInFrontOfAThreadsStartAreThreads() throws IOException {
        assertThat(lines(read("shop;_start;main 2\n#1;work 5\n")))
                .containsExactly("<shop> _start;main 2", "<#1> work 5");
    }

    @Test
    void aStartAtTheRootShowsThatThereAreNoThreadNames() throws IOException {
        assertThat(lines(read("_start;main 2\nfork;clone 1\n"))).containsExactly("<> _start;main 2", "<> fork;clone 1");
    }

    @Test
    void markersKeepTheirMeaning() throws IOException {
        Profile profile = read("shop;[incomplete];walk;[gap];libc.so.6+0x27249;operator+ 2\n");
        assertThat(profile.stacks().functions())
                .extracting(Function::kind)
                .containsExactly(
                        Function.Kind.INCOMPLETE,
                        Function.Kind.NAMED,
                        Function.Kind.GAP,
                        Function.Kind.UNNAMED,
                        Function.Kind.NAMED);
    }

    @Test
    void decimalsAreScaledAndThatIsSaid() throws IOException {
        Profile profile = read("main;a 0.25\nmain;b 2\n");
        assertThat(lines(profile)).containsExactly("<> main;a 250", "<> main;b 2000");
        assertThat(profile.diagnostics().get(0).message()).contains("multiplied by 1,000.");
        assertThat(profile.events().get(0).scale()).isEqualTo(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"main;b", "main;b -4", "main;b 1,234", "17", "main;b 1e999999999"})
    void aLineWithoutACountIsSkippedAndNamed(String line) throws IOException {
        Profile profile = read("main;a 1\n\n" + line + "\n");
        assertThat(lines(profile)).containsExactly("<> main;a 1");
        assertThat(Imports.notes(profile)).isEqualTo("Skipped 1 line without a count, line 3: \"" + line + "\".");
    }

    @Test
    void bannersAndABarePointAreTakenAsFlamegraphTakesThem() throws IOException {
        Profile profile =
                Imports.open(folder, "Tracing... Hit Ctrl-C to end.\n// by hand\nmain;a 6.\n 4\nmain;a 2\nDetaching\n");
        assertThat(lines(profile)).containsExactly("<> main;a 8", "<> [unknown] 4");
        assertThat(Imports.notes(profile)).startsWith("Skipped 2 lines without a count, first line 1");
    }

    @Test
    void suffixesSayKernelJitAndInlined() throws IOException {
        Profile profile = read("a;b_[j];read;read_[k] 1\na;b_[i] 2\na;b 4\n");
        StackTable stacks = profile.stacks();
        assertThat(lines(profile)).containsExactly("<> a;b;read;read 1", "<> a;b 2", "<> a;b 4");
        assertThat(stacks.functions())
                .extracting(function -> function.name() + " "
                        + (function.binary() < 0
                                ? ""
                                : profile.binaries()
                                        .get(function.binary())
                                        .recorded()
                                        .kind()))
                .containsExactly("a ", "b JIT", "read ", "read KERNEL");
        assertThat(stacks.frame(profile.samples().stack(1)).inlined()).isTrue();
    }

    @Test
    void weightsAreNotTakenForSamples() throws IOException {
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < 12; line++) {
            text.append("main;f" + line + " " + ((line < 6 ? 2_000_000 : 20_000_000) + line) + ".25\n");
        }
        Profile profile = read(text.toString());
        assertThat(profile.samples().period(0)).isEqualTo(2_000_000);
        assertThat(IntStream.range(0, 12).mapToLong(profile::samplesIn).sum()).isEqualTo(66);
        assertThat(new Measures(profile).resolve(Query.DEFAULT).label()).isEqualTo("weight");
    }

    @Test
    void aLineMayBeLongerThanTheBuffer() throws IOException {
        assertThat(read("a;b 1\n" + "deep;".repeat(60_000) + "leaf 2\nc;d 3")
                        .stacks()
                        .size())
                .isEqualTo(60_005);
    }

    @Test
    void differentialInputIsRefusedAndNotMisread() {
        assertThatThrownBy(() -> read("main;a 1 2\nmain;b 3 0\nmain 4 4\n")).hasMessageContaining("offbox diff");
    }

    @Test
    void countsThatOverflowAreRefused() {
        assertThatThrownBy(() -> read("a 9223372036854775807\nb 1\n")).hasMessageContaining("larger unit");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "Dear reader,\nsee page 4\n", "PERFILE2h\0\0\0 1", "{\"a\": 1}\n", "int main() { f(); }\n"})
    void otherFilesAreNotTakenForFoldedStacks(String text) {
        assertThat(new FoldedStacks().recognizes(Bytes.of(text.getBytes(UTF_8))))
                .isFalse();
    }

    @Test
    void aFirstLineLongerThanTheHeadIsRecognised() {
        assertThat(new FoldedStacks().recognizes(Bytes.of("deep;".repeat(200).getBytes(UTF_8))))
                .isTrue();
    }

    @Test
    void changedBytesGiveAProfileOrAMessage() throws IOException {
        Imports.survivesChanges(
                new FoldedStacks(),
                folder,
                "shop;_start;main;[gap];a+0x1f 12.5\nshop;[incomplete];b_[k] 1e3\n".getBytes(UTF_8));
    }

    @FuzzTest
    void anyBytesGiveAProfileOrAMessage(byte[] bytes) throws IOException {
        Imports.survives(new FoldedStacks(), folder, bytes);
    }

    private Profile read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private Profile read(byte[] bytes) throws IOException {
        Path file = Files.write(folder.resolve("stacks.folded"), bytes);
        try (Input input = new Input(file, Cache.standard(), Progress.NONE)) {
            return new FoldedStacks().read(input, Bytes.of(bytes), LoadOptions.DEFAULT, new Workers(1, Progress.NONE));
        }
    }

    private static List<String> lines(Profile profile) {
        return Imports.rows(profile);
    }
}
