package offbox.cli;

import static offbox.cli.Run.offbox;
import static offbox.testing.RecordingBuilder.IN_USER;
import static offbox.testing.RecordingBuilder.SAMPLE;
import static offbox.testing.RecordingBuilder.USER;
import static offbox.testing.RecordingBuilder.USUAL_FIELDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import offbox.testing.RecordingBuilder;
import offbox.testing.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both layouts of perf record --off-cpu. They are written here, as few builds of perf can record them. */
class BpfOffCpuTest {
    private static final int BPF_OUTPUT = 10;
    private static final int EVENT_UPDATE = 78;
    private static final long NAME = 2;
    private static final long OFF_CPU_ID = 2;
    private static final long CALLCHAIN = 1 << 5;
    private static final long RAW = 1 << 10;
    private static final long TIME_OF_TOTALS = 0xffffffff00000000L;
    private static final int PID = 7;

    @TempDir
    Path folder;

    /** A process that is sampled on the CPU at 1 s and at 3 s. */
    private static RecordingBuilder server(long offCpuFields) {
        RecordingBuilder recording = RecordingBuilder.usual().event(BPF_OUTPUT, offCpuFields, 0, 0);
        return recording
                .record(EVENT_UPDATE, 0, recording.words().u64(NAME, OFF_CPU_ID).name("offcpu-time"))
                .comm(PID, 1, "server", true)
                .mmap(PID, 2, 0x1000, 0x1000, "/opt/server")
                .sample(PID, 1_000_000_000, USER, 0x1010)
                .sample(PID, 3_000_000_000L, USER, 0x1010);
    }

    private static void addRaw(RecordingBuilder recording, long time, long nanos, long address) {
        Words raw =
                recording.words().u32(PID, PID).u64(nanos, 2, USER, address, 0).u32(0);
        Words zeroed = recording.words().u64(OFF_CPU_ID, 0, 0, time, 0);
        recording.record(SAMPLE, IN_USER, zeroed.u32(raw.size()).bytes(raw.toBytes()));
    }

    @Test
    void totalsCountAsWaitingButLieOutsideTime() {
        RecordingBuilder recording = server(USUAL_FIELDS);
        Words total = recording.words().u64(OFF_CPU_ID, 0x1020).u32(PID, PID).u64(TIME_OF_TOTALS, 900);
        recording.record(SAMPLE, IN_USER, total.u64(3, USER, 0x1020, 0x1031));
        Path file = RecordingBuilder.write(folder, recording.asPipe());

        assertThat(offbox("fold", file, "--cost", "off-cpu").lines())
                .containsExactly("server;server+0x30;server+0x20;[waiting] 900");
        assertThat(offbox("fold", file, "--cost", "wall").lines())
                .containsExactlyInAnyOrder("server;server+0x10 2", "server;server+0x30;server+0x20;[waiting] 900");
        assertThat(offbox("fold", file).lines()).containsExactly("server;server+0x10 2");
        assertThat(offbox("fold", file, "--cost", "off-cpu", "--time", "0,5").out())
                .isEmpty();
        assertThat(offbox("info", file).out()).contains("2.00 s");
    }

    @Test
    void newerPerfGivesLongWaitsTheirOwnTimes() {
        RecordingBuilder recording = server((USUAL_FIELDS & ~CALLCHAIN) | RAW);
        addRaw(recording, 2_500_000_000L, 600_000_000, 0x1020);
        addRaw(recording, TIME_OF_TOTALS, 900, 0x1040);
        Path file = RecordingBuilder.write(folder, recording.asPipe());

        assertThat(offbox("fold", file, "--cost", "off-cpu").lines())
                .containsExactlyInAnyOrder(
                        "server;server+0x20;[waiting] 600000000", "server;server+0x40;[waiting] 900");
        assertThat(offbox("waits", file, "--time", "0,5", "--format", "json").lines())
                .singleElement()
                .asString()
                .startsWith("{\"start_ns\":1900000000,\"duration_ns\":600000000,\"pid\":7,\"tid\":7,");
    }
}
