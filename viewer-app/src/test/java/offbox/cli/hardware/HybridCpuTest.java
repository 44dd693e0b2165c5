package offbox.cli.hardware;

import static offbox.cli.Run.offbox;
import static offbox.testing.CounterRecording.BY_FREQUENCY;
import static offbox.testing.CounterRecording.HARDWARE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import offbox.testing.CounterRecording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HybridCpuTest {
    private static final String SMALL = "cpu_atom/cycles/P";
    private static final String LARGE = "cpu_core/cycles/P";

    @TempDir
    Path folder;

    private Path recording(String name, int onSmall, int onLarge, String... events) {
        return CounterRecording.of(events)
                .samples(onSmall, 0, 10, "main;work")
                .samples(onLarge, events.length - 1, 10, "main;work")
                .write(folder.resolve(name));
    }

    @ParameterizedTest
    @CsvSource({
        "cpu_atom/cycles/P, cpu_core/cycles/P",
        "cpu_atom/cycles:u/, cpu_core/cycles:u/",
        "cpu_atom/cycles/Pu, cpu_core/cpu-cycles/uP",
        "armv8_cortex_a55/cycles/, armv8_cortex_a76/cpu_cycles/",
        "apple_icestorm_pmu/cycles/P, apple_firestorm_pmu/cycles/P"
    })
    void allKindsOfCoreAreOneCostAndEachCanBePicked(String small, String large) {
        Path file = recording("run", 2, 30, small, large);

        assertThat(offbox("fold", file).lines()).containsExactly("app;main;work 320");
        assertThat(offbox("fold", file, "--event", "cycles").lines()).containsExactly("app;main;work 320");
        assertThat(offbox("fold", file, "--event", small).lines()).containsExactly("app;main;work 20");
    }

    @ParameterizedTest
    @CsvSource({
        "cpu_atom/cycles/u, cpu_core/cycles/k",
        "cpu_atom/cycles/, cpu_core/instructions/",
        "cpu_atom/event=0x3c/, cpu_core/event=0x3c/"
    })
    void eventsThatMayCountOtherThingsStayApart(String small, String large) {
        assertThat(offbox("fold", recording("run", 2, 30, small, large)).lines())
                .containsExactly("app;main;work 20");
    }

    @Test
    void theKindOfCoreFiltersSplitsAndSorts() {
        Path file = recording("run", 2, 30, SMALL, LARGE);

        assertThat(offbox("fold", file, "--core-type", "cpu_atom").lines()).containsExactly("app;main;work 20");
        assertThat(offbox("fold", file, "--split", "core-type").lines())
                .containsExactlyInAnyOrder("cpu_atom;main;work 20", "cpu_core;main;work 300");
        assertThat(offbox("report", file, "--sort", "core-type", "--format", "csv")
                        .lines())
                .containsExactly("core_type,self,total", "cpu_core,300,300", "cpu_atom,20,20");
    }

    @Test
    void aFilterByKindOfCoreIsNotIgnoredWhereThereIsOnlyOne() {
        assertThat(offbox("fold", recording("run", 0, 30, "cycles"), "--core-type", "cpu_atom")
                        .err())
                .contains("no samples from different kinds of core");
    }

    @Test
    void aClocksSamplesHaveTheKindOfTheirCpu() {
        Path file = CounterRecording.of("cpu-clock")
                .texts(30, 2, "cpu_core", "0-3,8", "cpu_atom", "4-7")
                .onCpu(8)
                .samples(3, 0, 10, "work")
                .onCpu(5)
                .samples(1, 0, 10, "work")
                .write(folder);

        assertThat(offbox("fold", file, "--split", "core-type").lines())
                .containsExactlyInAnyOrder("cpu_core;work 30", "cpu_atom;work 10");
    }

    @Test
    void wallTimeHasTheSamplesOfAllCores() {
        Path file = CounterRecording.of(SMALL, LARGE)
                .samples(2, 0, 10, "main;small")
                .sleep(5_000_000)
                .samples(30, 1, 10, "main;large")
                .write(folder);

        assertThat(offbox("fold", file, "--cost", "wall").lines())
                .contains("app;main;small 2000000", "app;main;large 30000000");
    }

    @Test
    void aRunThatNeverUsedAKindOfCoreComparesWithOneThatDid() {
        Path both = recording("both", 100, 200, SMALL, LARGE);
        for (Path other : new Path[] {
            recording("idle", 0, 300, SMALL, LARGE),
            recording("pinned", 0, 300, LARGE),
            recording("plain", 0, 300, "cycles:P")
        }) {
            assertThat(offbox("diff", both, other, "--normalize", "none", "--format", "json")
                            .lines())
                    .filteredOn(line -> line.contains("\"work\""))
                    .singleElement()
                    .asString()
                    .contains("\"self_before\":3000", "\"self_after\":3000", "\"verdict\":\"same\"");
        }
    }

    @Test
    void eventsWithoutNamesAreNamedByTheirAttributes() {
        Path file = new CounterRecording()
                .event(null, HARDWARE, 10L << 32, BY_FREQUENCY, 0)
                .event(null, HARDWARE, 4L << 32, BY_FREQUENCY, 0)
                .samples(2, 0, 10, "work")
                .samples(30, 1, 10, "work")
                .write(folder);

        assertThat(offbox("info", file).out()).contains("cpu_atom/cycles/", "cpu_core/cycles/");
        assertThat(offbox("fold", file).lines()).containsExactly("app;work 320");
    }

    @Test
    void stalledCyclesAreNoClock() {
        Path file = CounterRecording.of("stalled-cycles-frontend")
                .samples(5, 0, 10, "work")
                .sleep(5_000_000)
                .write(folder);

        assertThat(offbox("report", file, "--cost", "wall").err()).contains("no samples of time on the CPU");
    }
}
