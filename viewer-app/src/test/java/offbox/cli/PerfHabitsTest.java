package offbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import offbox.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PerfHabitsTest {
    private static final String FILE =
            Checkout.root().resolve("examples/before.data").toString();

    private static Run run(String line) {
        return Run.offbox(Stream.of(line.split(" ", -1))
                .map(word -> word.replace("FILE", FILE))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        report -i FILE --stdio -f -n          | report FILE
        report --input=FILE -fn --no-children | report FILE --no-children
        report -iFILE -g none -s dso          | report FILE --sort dso
        report -g -i FILE                     | report FILE --tree
        report -g FILE                        | report FILE --tree
        report -g graph,5,caller FILE         | report FILE --tree --percent-limit 5
        report --no-children -g -i FILE       | report FILE --reverse
        report -i FILE --comms tiles -C 0     | report FILE --comm tiles --cpu 0
        annotate crc32 -i FILE -M att --stdio | annotate FILE crc32 --syntax att
        annotate -s crc32 -i FILE             | annotate FILE crc32
        --no-inline --limit 3 report FILE     | report FILE --no-inline --limit 3
        --comm report fold FILE               | fold FILE --comm report
        """)
    void perfsWordsGiveWhatOursDo(String habit, String ours) {
        assertThat(run(habit + " --no-host").lines())
                .isEqualTo(run(ours + " --no-host").lines());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        report -i FILE --dsos libc.so.6 | --sort dso
        report FILE -g folded           | offbox fold
        report --header-only -i FILE    | offbox info
        report -i                       | -i needs a value
        script -i FILE                  | offbox samples
        """)
    void theRestNameTheEquivalent(String habit, String words) {
        Run run = run(habit);
        assertThat(run.status()).isEqualTo(Command.WRONG_USAGE);
        assertThat(run.err()).contains(words);
    }

    @Test
    void aCommandsOwnOptionsAndTheirValuesAreLeftAlone() {
        assertThat(PerfHabits.translate(
                        "report", Commands.create("report").options, List.of("-k", "vmlinux", "--focus", "-i", "x")))
                .containsExactly("x", "--vmlinux=vmlinux", "--focus", "-i");
        List<String> recorded = List.of("-g", "grep", "-i", "x");
        assertThat(PerfHabits.translate("record", Commands.create("record").options, recorded))
                .isEqualTo(recorded);
    }

    @Test
    void debugAfterTheRecordedProgramIsThatProgramsOwn() {
        assertThat(Main.endOfOwnWords(List.of("--debug", "record", "-o", "x.tar", "--debug", "echo", "--debug")))
                .isEqualTo(5);
        assertThat(Main.endOfOwnWords(List.of("report", "x", "--debug"))).isEqualTo(3);
    }

    @Test
    void aViewIsNoCommand() {
        assertThat(run("--view syscalls --size 1 FILE").err()).contains("--size takes a width");
    }
}
