package offbox.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import offbox.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
    private static final Path BEFORE = Checkout.example("before.data");
    private static final int ENCODER = 19275;

    @TempDir
    Path folder;

    @Test
    void samplesHaveTheirThreadAndTheirStackFromTheLeafUp() throws IOException {
        Recording recording = Recording.open(BEFORE);
        Sample sample = recording.samples().stream()
                .filter(each -> each.stack().get(0).function().equals("crc32"))
                .findFirst()
                .orElseThrow();

        assertThat(recording.events()).containsExactly("cpu-clock:u");
        assertThat(recording.samples()).hasSize(2121).noneMatch(Sample::incomplete);
        assertThat(recording.warnings()).isEmpty();
        assertThat(List.of(sample.pid(), sample.tid(), sample.threadName())).containsExactly(19272, ENCODER, "encoder");
        assertThat(sample.stack().get(0).binary()).isEqualTo("/opt/tiles/tiles");
        assertThat(sample.stack().get(0).file()).endsWith("encode.c");
        assertThat(sample.stack().get(0).line()).isPositive();
    }

    @Test
    void costsCanBeNarrowedAndWritten() throws IOException {
        Costs all = Recording.open(BEFORE).costs();
        Costs encoder =
                all.of(Cost.SAMPLES).ofEvent("cpu-clock:u").inProcess(19272).inThread(ENCODER);
        Duration middle = Duration.ofSeconds(5);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        encoder.writeFolded(out);
        encoder.writeFlameGraph("The encoder", out);

        assertThat(all.unit()).isEqualTo("nanoseconds");
        assertThat(encoder.total()).isEqualTo(588);
        assertThat(encoder.between(Duration.ZERO, middle).total())
                .isPositive()
                .isEqualTo(588 - encoder.between(middle, Duration.ofMinutes(1)).total());
        assertThat(out.toString(StandardCharsets.UTF_8)).contains(";crc32 ", "<svg", "The encoder");
        assertThatThrownBy(() -> all.of(Cost.OFF_CPU).total())
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("perf record");
    }

    @Test
    void systemCallsHaveTheirResultsAndCallers() throws IOException {
        List<Syscall> calls = Recording.open(Checkout.example("syscalls.data")).syscalls();

        assertThat(calls)
                .filteredOn(call -> call.name().equals("openat") && call.errno() != null)
                .hasSize(17)
                .allMatch(call -> call.errno().equals("ENOENT") && call.result().getAsLong() == -2)
                .allMatch(call -> call.stack().get(0).binary().equals("/opt/tiles/tiles"));
        assertThat(calls)
                .filteredOn(call -> call.name().equals("exit_group"))
                .singleElement()
                .matches(call -> call.durationNanos().isEmpty() && call.result().isEmpty());
    }

    @Test
    void spansLocksAndTargetsAreOfferedAndSurviveSaving() throws IOException {
        Path saved = folder.resolve("causes.offbox");
        Recording.open(Checkout.example("causes.data")).save(saved);
        Recording recording = Recording.open(saved);
        Lock lock = recording.locks().get(0);
        Costs slow = recording.costs().of(Cost.CRITICAL_PATH).inSpans("handle_request", Duration.ofMillis(50));

        assertThat(recording.spans())
                .hasSize(103)
                .allMatch(span -> span.stack().get(1).function().equals("render_worker"));
        assertThat(slow.total())
                .isEqualTo(recording.spans().stream()
                        .mapToLong(span -> span.durationNanos().getAsLong())
                        .filter(nanos -> nanos >= 50_000_000)
                        .sum());
        assertThat(slow.focusedOn("cache_lookup").functions())
                .extracting(FunctionCost::name)
                .contains("[waiting for journal]", "sync_journal")
                .doesNotContain("fetch_upstream");
        assertThat(lock).extracting(Lock::name, Lock::kind, Lock::waits).containsExactly("cache_lock", "mutex", 7);
        assertThat(lock.waiters().get(0).function()).isEqualTo("cache_lookup");
        assertThat(lock.holders().get(0).function()).isEqualTo("checkpoint");
        assertThat(recording.targets())
                .filteredOn(target -> target.name().equals("journal"))
                .extracting(CallTarget::bytesWritten)
                .containsExactly(2 * 4096L);
        assertThat(recording.syscalls())
                .filteredOn(call -> call.name().equals("fdatasync"))
                .hasSize(2)
                .allMatch(call ->
                        "journal".equals(call.target()) && call.descriptor().isPresent());
    }

    @Test
    void optionsSupplyTheBinariesAndASavedProfileNeedsNone() throws IOException {
        Path alone = Files.copy(BEFORE, folder.resolve("alone.data"));
        OpenOptions bare = OpenOptions.defaults().withoutHost();
        Recording named = Recording.open(alone, bare.withArchive(Path.of(BEFORE + ".tar.bz2")));
        named.save(folder.resolve("saved.offbox"));

        assertThat(Recording.open(alone, bare).warnings()).anyMatch(warning -> warning.contains("tiles"));
        assertThat(named.costs().functions().get(0).name()).isEqualTo("crc32");
        assertThat(Recording.open(folder.resolve("saved.offbox")).samples()).isEqualTo(named.samples());
        assertThatThrownBy(() -> named.save(alone)).isInstanceOf(IOException.class);
    }

    @Test
    void aFileThatCannotBeUsedIsAnIoExceptionWithTheRemedy() throws IOException {
        Path empty = Files.createFile(folder.resolve("empty.data"));
        assertThatThrownBy(() -> Recording.open(empty))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("record again");
    }
}
