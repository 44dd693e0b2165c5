package offbox.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import offbox.binaries.Provenance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThisMachineTest {
    @Test
    void aRecordingThatIsAFolderEndedWhenItsHeaderWasWritten(@TempDir Path folder) throws IOException {
        Path recording = Files.createDirectory(folder.resolve("perf.data"));
        Files.setLastModifiedTime(Files.createFile(recording.resolve("data.0")), FileTime.fromMillis(1_060_000));
        Files.setLastModifiedTime(Files.createFile(recording.resolve("data")), FileTime.fromMillis(1_061_000));
        Files.setLastModifiedTime(Files.createFile(recording.resolve("notes.txt")), FileTime.fromMillis(2_000_000));
        Files.setLastModifiedTime(recording, FileTime.fromMillis(1_000_000));

        RecordingTime time =
                new ThisMachine(new GivenFile(folder), recording).timeOf(new Provenance(Map.of(), 0, "perf.data"));

        assertThat(time.endMillis(false)).isEqualTo(1_061_000);
    }
}
