package offbox.cli.hardware;

import static offbox.cli.Run.offbox;
import static offbox.testing.CounterRecording.PID;
import static offbox.testing.CounterRecording.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import offbox.cli.Run;
import offbox.testing.CounterRecording;
import offbox.testing.RecordingBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Offbox says of recordings that would mislead, and when it keeps quiet. */
class CautionsTest {
    private static final int LOST = 2;
    private static final int COMM = 3;
    private static final int LOST_SAMPLES = 13;
    private static final long MILLISECOND = 1_000_000;

    @TempDir
    Path folder;

    private static CounterRecording busy(int samples) {
        return CounterRecording.of("cpu-clock").samples(samples, 0, MILLISECOND, "main;work");
    }

    private String errorsOf(CounterRecording recording) {
        Run run = offbox("report", recording.write(folder));
        assertThat(run.status()).isZero();
        return run.err();
    }

    @Test
    void aSampleThatOutweighsTheRestMattersOnlyToPeriods() {
        Path file = CounterRecording.of("cycles")
                .samples(99, 0, 1, "main;work")
                .samples(1, 0, 901, "main;fluke")
                .write(folder);

        assertThat(offbox("report", file).err()).contains("One of 100 samples carries 90", "--cost samples");
        assertThat(offbox("report", file, "--cost", "samples").err()).isEmpty();
    }

    @Test
    void droppedSamplesAreNoFullBuffer() {
        CounterRecording recording = busy(90);
        recording.side(LOST_SAMPLES, 0, SECOND, recording.words().u64(10));

        assertThat(errorsOf(recording)).contains("dropped 10 samples (10").doesNotContain("buffer", "-m ", "precise");
    }

    @Test
    void aFullBufferIsCountedOnceThoughPerfReportsItTwice() {
        CounterRecording recording = busy(90);
        recording.side(LOST, 0, SECOND, recording.words().u64(1, 10));
        recording.side(LOST_SAMPLES, 0, 0, recording.words().u64(10));

        assertThat(errorsOf(recording)).containsOnlyOnce("dropped").contains("10 records", "buffer was full");
    }

    @Test
    void whatTouchesUnderOnePercentIsForInfoAlone() {
        CounterRecording recording = busy(500);
        recording.side(LOST, 0, SECOND, recording.words().u64(1, 2));
        Path file = recording.write(folder);

        assertThat(offbox("report", file).err()).isEmpty();
        assertThat(offbox("info", file).out()).contains("dropped 2 records");
    }

    @Test
    void aMissingLibraryMattersOnlyToTheEventsThatHitIt() {
        CounterRecording recording =
                CounterRecording.of("cpu-clock", "page-faults").samples(20, 0, 1, "main;work");
        recording.side(
                1,
                2,
                0,
                recording.words().u32(PID, PID).u64(0x700000, 0x1000, 0).name("/opt/libgone.so"));
        for (int fault = 0; fault < 80; fault++) {
            recording.sample(1, RecordingBuilder.IN_USER, 1, 0x700010, RecordingBuilder.USER, 0x700010);
        }
        Path file = recording.write(folder);

        assertThat(offbox("report", file, "--columns", "none").err()).isEmpty();
        assertThat(offbox("report", file, "--event", "page-faults").err()).contains("libgone.so", "100 %");
        assertThat(offbox("info", file).out()).containsPattern("For page-faults: .*libgone.so");
    }

    @Test
    void anAttachToASleeperSaysSo() {
        assertThat(errorsOf(busy(20).commandLine("perf record -p 4242 -- sleep 5")))
                .contains("ran for 20.0 ms of 5.00 s", "asleep");
    }

    @Test
    void anEventOfUserCodeCannotTellSleepFromTheKernel() {
        CounterRecording recording = new CounterRecording()
                .event("cpu-clock:u", CounterRecording.SOFTWARE, 0, CounterRecording.USER_ONLY, 0)
                .samples(20, 0, MILLISECOND, "main;work");

        assertThat(errorsOf(recording.commandLine("perf record -p 4242 sleep 5")))
                .contains("asleep or in the kernel");
    }

    @Test
    void theSleepBeforeAndAfterAllRecordsIsAdmitted() {
        CounterRecording recording =
                busy(20).sleep(MILLISECOND).commandLine("perf record --switch-events -p 4242 sleep 5");

        assertThat(errorsOf(recording)).contains("attached for 5.00 s", "before its first and after its last record");
    }

    @Test
    void anAttachToAnIdleParentPointsToItsChildren() {
        assertThat(errorsOf(busy(0).commandLine("perf record -g --pid=4242"))).contains("idle", "children");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "perf record -p 4242 -- sleep 0.1",
                "perf record -g -- app -p 80 sleep 5",
                "perf record -a sleep 5"
            })
    void aBusyProcessAndOtherKindsOfRecordingGetNoSuchWord(String commandLine) {
        assertThat(errorsOf(busy(90).commandLine(commandLine))).isEmpty();
    }

    @Test
    void aThreadWithAnEmptyNameGetsAPlaceholder() {
        CounterRecording recording = CounterRecording.of("cycles");
        recording.side(COMM, 0, 1, recording.words().u32(PID, PID).name(""));

        assertThat(offbox("fold", recording.samples(1, 0, 1, "work").write(folder))
                        .lines())
                .containsExactly(":4242;work 1");
    }
}
