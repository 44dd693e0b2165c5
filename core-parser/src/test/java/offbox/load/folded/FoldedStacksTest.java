package offbox.load.folded;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import offbox.bytes.Bytes;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.sources.Cache;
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
    }

    @ParameterizedTest
    @ValueSource(strings = {"main;b", "main;b -4", "main;b 1,234", "17", "main;b 1e999999999"})
    void aLineWithoutACountIsNamed(String line) {
        assertThatThrownBy(() -> read("main;a 1\n\n" + line + "\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("line 3: \"" + line + "\"");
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
        Random random = new Random(8);
        for (int round = 0; round < 300; round++) {
            byte[] bytes = "shop;_start;main;[gap];a+0x1f 12.5\nshop;[incomplete];b 1e3\n".getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            anyBytesGiveAProfileOrAMessage(bytes);
        }
    }

    @FuzzTest
    void anyBytesGiveAProfileOrAMessage(byte[] bytes) throws IOException {
        new FoldedStacks().recognizes(Bytes.of(bytes));
        try {
            assertThat(lines(read(bytes))).allMatch(line -> !line.contains(">  "));
        } catch (InputException e) {
            assertThat(e).hasMessageContaining("stacks.folded");
        }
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
        List<String> lines = new ArrayList<>();
        StackTable stacks = profile.stacks();
        for (int row = 0; row < profile.samples().size(); row++) {
            List<String> names = new ArrayList<>();
            for (int at = profile.samples().stack(row); at != StackTable.NONE; at = stacks.parent(at)) {
                names.add(0, stacks.function(at).name());
            }
            String thread = profile.threads().get(profile.samples().thread(row)).name();
            lines.add("<" + thread + "> " + String.join(";", names) + " "
                    + profile.samples().period(row));
        }
        return lines;
    }
}
