package offbox.cli.hardware;

import static offbox.cli.Run.offbox;
import static offbox.testing.CounterRecording.RAW;
import static offbox.testing.CounterRecording.WEIGHT;
import static offbox.testing.CounterRecording.WEIGHT_STRUCT;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import offbox.testing.CounterRecording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryAccessTest {
    private static final long LOAD_FROM_L1 = 0x68100142L;
    private static final long LOAD_FROM_RAM = 0x1a10101042L;
    private static final long STORE_TO_L1 = 0x5080144L;

    @TempDir
    Path folder;

    private Path recording(long weightField) {
        // The newer field has the instruction's own latency in its upper half.
        long stages = weightField == WEIGHT_STRUCT ? 77L << 32 : 0;
        return new CounterRecording()
                .event("cpu/mem-loads,ldlat=30/P", RAW, 0x1cd, 0, weightField)
                .event("cpu/mem-stores/P", RAW, 0x82d0, 0, weightField)
                .access(0, "main;sum", 0x7000, stages | 30, LOAD_FROM_L1)
                .access(0, "main;sum", 0x7000, stages | 32, LOAD_FROM_L1)
                .access(0, "main;chase", 0x9040, stages | 400, LOAD_FROM_RAM)
                .access(1, "main;fill", 0xa000, 0, STORE_TO_L1)
                .write(folder);
    }

    @ParameterizedTest
    @ValueSource(longs = {WEIGHT, WEIGHT_STRUCT})
    void latencyCanBeTheCost(long weightField) {
        assertThat(offbox("fold", recording(weightField), "--cost", "weight").lines())
                .containsExactlyInAnyOrder("app;main;sum 62", "app;main;chase 400");
    }

    @Test
    void tablesHaveTheMeanLatency() {
        CounterRecording recording = new CounterRecording().event("cpu/mem-loads/P", RAW, 0x1cd, 0, WEIGHT);
        for (int cycles = 1; cycles <= 20; cycles++) {
            recording.access(0, "sum", 0x7000, cycles, LOAD_FROM_L1);
        }

        assertThat(offbox("report", recording.write(folder)).out()).contains("Mean latency", " 10.5 ");
    }

    @Test
    void samplesShowTheirLatencySourceAndAddress() {
        Path file = recording(WEIGHT);

        assertThat(offbox("samples", file, "--format", "json").lines())
                .hasSize(4)
                .element(2)
                .asString()
                .contains(
                        "\"latency\":400", "\"data_source\":\"load RAM hit, TLB miss\"", "\"data_address\":\"0x9040\"");
    }

    @Test
    void theSourceAndTheAddressSortAndFilterAndSurviveSaving() {
        Path saved = folder.resolve("mem.offbox");
        offbox("export", recording(WEIGHT), "-o", saved).lines();

        assertThat(offbox("report", saved, "--cost", "weight", "--sort", "data-source", "--format", "csv")
                        .lines())
                .containsExactly("data_source,self,total", "\"load RAM hit, TLB miss\",400,400", "load L1 hit,62,62");
        assertThat(offbox("report", saved, "--cost", "weight", "--sort", "data-address", "--format", "csv")
                        .lines())
                .containsExactly("data_address,self,total", "0x9040,400,400", "0x7000,62,62");
        assertThat(offbox("fold", saved, "--cost", "weight", "--data-source", "RAM")
                        .lines())
                .containsExactly("app;main;chase 400");
    }

    @Test
    void storesHaveNoLatency() {
        assertThat(offbox("report", recording(WEIGHT), "--cost", "weight", "--event", "mem-stores")
                        .err())
                .contains("no samples with a weight", "perf mem record");
    }
}
