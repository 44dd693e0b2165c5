package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import offbox.testing.Stacks;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The installed perf records awkward.c, with this machine's C library and vDSO. */
@Tag("slow")
class RealPerfTest {
    @TempDir
    Path folder;

    @BeforeEach
    void requireTools() throws IOException, InterruptedException {
        Prerequisites.require(System.getProperty("os.arch").equals("amd64"), "the program has x86-64 assembly");
        Spinner.requirePerf(folder, "cpu-clock:u");
        try (InputStream source = RealPerfTest.class.getResourceAsStream("awkward.c")) {
            Files.copy(source, folder.resolve("awkward.c"));
        }
    }

    private Profile record(String compilerFlag, String perfFlags) {
        Programs.run(folder, "gcc", "-O2", "-g", "-pthread", compilerFlag, "-o", "awkward", "awkward.c");
        List<String> arguments =
                new ArrayList<>(List.of("record", "-e", "cpu-clock:u", "-F", "499", "-N", "-o", "perf.data"));
        arguments.addAll(List.of(perfFlags.split(" ", -1)));
        arguments.add("./awkward");
        Programs.run(folder, "perf", arguments.toArray(String[]::new));
        return ProfileLoader.load(folder.resolve("perf.data"), LoadOptions.DEFAULT, Progress.NONE);
    }

    /** Without asynchronous tables, the program's own are in .debug_frame. A static one has no .eh_frame_hdr. */
    @ParameterizedTest
    @CsvSource({
        "-pie, --call-graph dwarf",
        "-fno-asynchronous-unwind-tables, --call-graph dwarf -z",
        "-static, --call-graph dwarf --threads",
        "-fuse-ld=lld, --call-graph dwarf --buildid-mmap"
    })
    void everyStackOfTheWorkerReachesItsStart(String compilerFlag, String perfFlags) {
        if (compilerFlag.contains("lld")) {
            Prerequisites.program("ld.lld");
        }
        Profile profile = record(compilerFlag, perfFlags);
        List<String> stacks = Stacks.joined(profile);

        assertThat(stacks)
                .hasSize(Programs.run(folder, "perf", "script", "-i", "perf.data", "-F", "tid", "-G")
                                .split("\n", -1)
                                .length
                        - 1);
        assertThat(stacks)
                .as("%d stacks; %s", stacks.size(), profile.diagnostics())
                .filteredOn(stack -> stack.endsWith(";burn"))
                .allMatch(stack -> stack.matches(
                        "[^\\[]+;worker;(raises;[^\\[]+;handler|realigned|calls_assembly;without_table);burn"))
                .anyMatch(stack -> stack.contains("handler"))
                .anyMatch(stack -> stack.contains("realigned"))
                .anyMatch(stack -> stack.contains("without_table"));
        assertThat(stacks).anyMatch(stack -> stack.matches("[^\\[]+;worker;asks_the_time;.*clock_gettime;.+"));
    }

    @Test
    void aCoroutineHasARootOfItsOwnAndAnAlternateSignalStackIsExplained() {
        Profile profile = record("-pie", "--call-graph dwarf");

        assertThat(Stacks.joined(profile))
                .filteredOn(stack -> stack.endsWith("coroutine"))
                .isNotEmpty()
                .allMatch(stack -> stack.matches("[^\\[;]+;coroutine"));
        assertThat(Stacks.joined(profile))
                .filteredOn(stack -> stack.endsWith("on_own_stack"))
                .isNotEmpty()
                .allMatch(stack -> stack.startsWith("[incomplete];"));
        assertThat(Stacks.diagnostics(profile)).contains("alternate signal stack");
    }

    @Test
    void aClockWithoutPeriodsWeighsItsSamplesByItsFrequency() {
        assertThat(record("-pie", "--no-period").samples().period(0)).isEqualTo(1_000_000_000 / 499);
    }

    @Test
    void theCountsOfPerfStatAreSaidToBeThat() {
        Programs.run(folder, "perf", "stat", "record", "-e", "cpu-clock:u", "-o", "perf.data", "true");

        assertThat(Stacks.diagnostics(
                        ProfileLoader.load(folder.resolve("perf.data"), LoadOptions.DEFAULT, Progress.NONE)))
                .contains("perf stat report");
    }

    @Test
    void framePointerChainsThroughCodeWithoutThemAreDiagnosed() {
        assertThat(Stacks.diagnostics(record("-fomit-frame-pointer", "-g")))
                .contains("code without a frame pointer (in awkward", "--call-graph dwarf");
    }

    @Test
    void aRecordingWithoutCallGraphsIsDiagnosed() {
        Profile profile = record("-pie", "--no-buildid");

        assertThat(Stacks.joined(profile)).contains("burn").noneMatch(stack -> stack.contains(";"));
        assertThat(Stacks.diagnostics(profile)).contains("no call graphs", "--call-graph dwarf");
    }
}
