package offbox.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import offbox.testing.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeekTest {
    @Test
    void aFileIsNoLongerMappedAfterwards(@TempDir Path folder) throws IOException {
        Path maps = Path.of("/proc/self/maps");
        Prerequisites.require(Files.exists(maps), "this system does not list a process's mappings");
        Path file = Files.write(folder.resolve("peeked"), new byte[] {1, 2, 3});
        assertThat(Bytes.<Integer>peek(file, content -> content.u8(2), true)).isEqualTo(3);
        assertThat(Files.readString(maps)).doesNotContain(file.toString());
    }
}
