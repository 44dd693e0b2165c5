package offbox.elf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import offbox.bytes.Bytes;
import offbox.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class LargeCompressedSectionTest {
    @ParameterizedTest
    @ValueSource(strings = {"zlib", "zstd"})
    void aSectionTooLargeForTheHeapComesBackWhole(String method, @TempDir Path folder) throws IOException {
        Programs.run(
                folder,
                "sh",
                "-ec",
                "seq 2400000 > content; as -o empty.o /dev/null;"
                        + " objcopy --add-section .debug_info=content empty.o plain.o;"
                        + " objcopy --compress-debug-sections=" + method + " plain.o packed.o");
        ElfFile elf = ElfFile.open(folder.resolve("packed.o"));

        Bytes section = elf.sectionData(".debug_info");

        assertThat(elf.section(".debug_info").isCompressed()).isTrue();
        assertThat(section.size()).isGreaterThan(16 << 20);
        assertThat(Arrays.mismatch(section.copy(0, section.size()), Files.readAllBytes(folder.resolve("content"))))
                .isEqualTo(-1);
    }
}
