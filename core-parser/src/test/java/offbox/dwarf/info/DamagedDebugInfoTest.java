package offbox.dwarf.info;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import offbox.testing.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class DamagedDebugInfoTest {
    private static final List<byte[]> PROGRAMS = new ArrayList<>();

    /** So that one file holds all that is read, the last has its package's sections added. */
    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        String small = " -Wl,-z,noseparate-code,-z,norelro,--build-id=none";
        for (String command : List.of("g++ -gdwarf-3", "g++ -flto", "clang++ -gdwarf-5 -fuse-ld=lld")) {
            PROGRAMS.add(Files.readAllBytes(SampleProgram.build(folder, command + small)));
        }
        Path split = SampleProgram.build(folder, "g++ -gdwarf-4 -gsplit-dwarf" + small);
        Programs.run(folder, "sh", "-ec", """
                dwp -o package *.dwo
                for name in info.dwo abbrev.dwo str.dwo str_offsets.dwo cu_index; do
                    objcopy --dump-section .debug_$name=part package copy
                    objcopy --add-section .debug_$name=part shop
                done
                """);
        PROGRAMS.add(Files.readAllBytes(split));
    }

    @Test
    void changedBytesNeverThrow() {
        Random random = new Random(3);
        for (byte[] program : PROGRAMS) {
            assertThat(deepestChain(program)).isGreaterThanOrEqualTo(3);
            List<Section> sections = ElfFile.of(Bytes.of(program)).sections().stream()
                    .filter(section -> section.name().startsWith(".debug_"))
                    .toList();
            for (int round = 0; round < 400; round++) {
                Section section = sections.get(random.nextInt(sections.size()));
                int at = (int) (section.offset() + random.nextInt((int) section.size()));
                int end = round % 4 == 0 ? (int) (section.offset() + section.size()) : at + 1;
                byte[] changed = program.clone();
                Arrays.fill(changed, at, end, (byte) random.nextInt());
                anyFileGivesFramesOrNone(changed);
            }
        }
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anyFileGivesFramesOrNone(byte[] file) {
        assertThat(deepestChain(file)).isLessThanOrEqualTo(file.length);
    }

    static List<byte[]> seeds() {
        return PROGRAMS;
    }

    private static int deepestChain(byte[] file) {
        ElfFile elf;
        try {
            elf = ElfFile.of(Bytes.of(file));
        } catch (MalformedException notElf) {
            return 0;
        }
        DebugInfo info = DebugInfo.open(
                elf,
                new CompanionFiles() {
                    @Override
                    public ElfFile supplement(String path, BuildId id) {
                        return elf;
                    }

                    @Override
                    public ElfFile splitPackage() {
                        return elf;
                    }
                },
                damage -> {});
        Section text = elf.section(".text");
        int deepest = 0;
        for (int offset = 0; info != null && text != null && offset < 600; offset += 7) {
            deepest = Math.max(
                    deepest, info.framesAt(text.address() + offset, true).size());
        }
        return deepest;
    }
}
