package offbox.cli.hardware;

import static offbox.cli.Run.offbox;
import static offbox.testing.CounterRecording.HARDWARE;
import static offbox.testing.CounterRecording.USER_ONLY;
import static offbox.testing.RecordingBuilder.IN_KERNEL;
import static offbox.testing.RecordingBuilder.IN_USER;
import static offbox.testing.RecordingBuilder.KERNEL;
import static offbox.testing.RecordingBuilder.USER;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import offbox.cli.Run;
import offbox.testing.CounterRecording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Samples of code that the recording has no mappings of, though it has lost none. */
class ForeignCodeTest {
    private static final long KERNEL_TEXT = 0xffffffff81000000L;
    private static final long ENTRY_AREA = 0xfffffe0000006000L;

    @TempDir
    Path folder;

    @Test
    void guestsAndHypervisorsAreBinariesOfTheirOwnUnderTheHostsFrames() {
        CounterRecording recording = CounterRecording.of("cycles");
        long[] host = recording.chainOf("main;run_vcpu");
        Path file = recording
                .sample(0, 3, 1, 0x1234)
                .sample(0, 4, 2, KERNEL_TEXT, KERNEL, USER)
                // The guest's address is also one of the host's program.
                .sample(0, 5, 4, host[1])
                .sample(0, 5, 8, 0x400000, host)
                .write(folder);
        Run run = offbox("fold", file);

        assertThat(run.lines())
                .containsExactlyInAnyOrder(
                        "app;[hypervisor] 1", "app;[guest.kernel] 2", "app;[guest] 4", "app;main;run_vcpu;[guest] 8");
        assertThat(run.err()).isEmpty();
        assertThat(offbox("report", file, "--sort", "dso", "--format", "csv").lines())
                .contains("[guest],12,12");
    }

    @Test
    void aUserOnlyEventThatSkidsIntoTheKernelHasLostNoMapping() {
        CounterRecording recording = new CounterRecording().event("cycles:u", HARDWARE, 0, USER_ONLY, 0);
        long[] user = recording.chainOf("main;call");
        recording.side(
                1,
                IN_KERNEL,
                0,
                recording
                        .words()
                        .u32(-1, 0)
                        .u64(KERNEL_TEXT, 0x1000, KERNEL_TEXT)
                        .name("[kernel.kallsyms]_text"));
        Run run = offbox(
                "fold",
                recording
                        .sample(0, IN_KERNEL, 1, ENTRY_AREA)
                        .sample(0, IN_KERNEL, 2, ENTRY_AREA, KERNEL, ENTRY_AREA, USER, user[1], user[2])
                        .sample(0, IN_USER, 4, ENTRY_AREA, user)
                        .sample(0, IN_USER, 8, ENTRY_AREA, USER, ENTRY_AREA, user[1], user[2])
                        .sample(0, IN_USER, 16, KERNEL_TEXT + 16)
                        .write(folder));

        assertThat(run.lines())
                .hasSize(3)
                .contains("app;[kernel] 1", "app;main;call;[kernel] 14")
                .anyMatch(line -> line.matches("app;.*kernel.kallsyms.* 16"));
        assertThat(run.err()).doesNotContain("lost");
    }
}
