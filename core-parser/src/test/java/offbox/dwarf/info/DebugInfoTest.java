package offbox.dwarf.info;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import offbox.elf.ElfFile;
import offbox.testing.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class DebugInfoTest {
    private static final List<SourceFrame> PRICE_IN_AUDIT = List.of(
            new SourceFrame("_ZNK4shop4Cart5priceEi", "/src/include/cart.h", 5),
            new SourceFrame("_ZNK4shop4Cart5totalEi", "/src/include/cart.h", 8),
            new SourceFrame("_Z5auditRKN4shop4CartEi", "/src/audit.cc", 3));

    private static Path plainProgram;
    private static List<List<SourceFrame>> plain;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildPlainly(@TempDir Path plainFolder) throws IOException {
        plainProgram = SampleProgram.build(plainFolder, "g++ -gdwarf-5");
        plain = SampleProgram.allFrames(plainProgram);
    }

    @Test
    void inlinedFramesComeFirstAndEachCallerHasTheLineOfItsCall() {
        assertThat(plain).contains(PRICE_IN_AUDIT);
    }

    @Test
    void aFunctionWithoutALinkageNameIsQualifiedByItsScopes() {
        assertThat(names(plain))
                .contains("shop::(anonymous namespace)::Till::ring", "start::{lambda}::operator()", "start");
    }

    @Test
    void aDiscardedFunctionCoversNothing() {
        assertThat(names(plain)).noneMatch(name -> name.contains("discarded"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g++ -gdwarf-5",
                "g++ -flto",
                "g++ -m32",
                "clang++ -gdwarf-4 -fuse-ld=lld",
                "clang++ -gdwarf-5 -fuse-ld=lld -gdwarf64",
                "clang++ -gdwarf-5 -fuse-ld=lld --target=powerpc-linux-gnu",
                "clang++ -gdwarf-3 -fuse-ld=lld --target=aarch64_be-linux-gnu"
            })
    void everyAddressReadsAsInLlvmSymbolizer(String command) throws IOException {
        Path program = SampleProgram.build(folder, command);
        // With a symbol table the other tool takes the outermost name from there.
        Programs.run(folder, "llvm-objcopy", "--strip-all", "--keep-section=.debug*", "shop", "bare");
        Stream<String> addresses = Arrays.stream(SampleProgram.codeAddresses(SampleProgram.open(program)))
                .mapToObj("0x%x"::formatted);
        String[] arguments = Stream.concat(Stream.of("--output-style=GNU", "--no-demangle", "-asie", "bare"), addresses)
                .toArray(String[]::new);
        String[] expected = ("\n" + Programs.run(folder, "llvm-symbolizer", arguments)).split("\n0x\\p{XDigit}+\n", -1);

        List<List<SourceFrame>> frames = SampleProgram.allFrames(program);

        assertThat(frames).anyMatch(chain -> chain.size() >= 3);
        for (int i = 0; i < frames.size(); i++) {
            String theirs =
                    expected[i + 1].replaceAll(" \\(discriminator \\d+\\)", "").trim();
            // It takes the discarded function for code, and knows nothing of the padding between functions.
            if (!theirs.contains("discarded") && !theirs.startsWith("??")) {
                assertThat(inTheirWords(frames.get(i))).as("byte %d", i).isEqualTo(theirs);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -gdwarf-2 |
            -gdwarf-3 |
            -gdwarf-4 |
            -gdwarf64 |
            -gz=zlib |
            -gz=zlib-gnu |
            -fdebug-types-section |
            -gdwarf-5 | objcopy --remove-section=.debug_aranges shop
            -gdwarf-4 -gsplit-dwarf |
            -gdwarf-5 -gsplit-dwarf |
            -gdwarf-4 -gsplit-dwarf | dwp -o shop.dwp *.dwo && rm *.dwo
            -gdwarf-5 | dwz shop
            -gdwarf-5 | cp shop twin && dwz -m common shop twin && test -f common
            -gdwarf-5 | cp shop twin && dwz -5 -m common shop twin && test -f common
            """)
    void theWayItIsStoredChangesNoAnswer(String options, String afterwards) throws IOException {
        Path program = SampleProgram.build(folder, "g++ " + options);
        if (afterwards != null) {
            Programs.run(folder, "sh", "-c", afterwards);
        }
        assertThat(SampleProgram.allFrames(program)).isEqualTo(plain);
    }

    @Test
    void aVersion5PackageAnswersAsItsUnitsDid() throws IOException {
        Path program = SampleProgram.build(folder, "clang++ -gdwarf-5 -gsplit-dwarf -fuse-ld=lld");
        List<List<SourceFrame>> fromUnits = SampleProgram.allFrames(program);
        Programs.run(folder, "sh", "-c", "llvm-dwp -o shop.dwp *.dwo && rm *.dwo");

        assertThat(SampleProgram.allFrames(program)).isEqualTo(fromUnits).contains(PRICE_IN_AUDIT);
    }

    @Test
    void theSplitUnitOfAnotherBuildGivesNoNamesAndLinesRemain() throws IOException {
        Path program = SampleProgram.build(folder, "g++ -gsplit-dwarf");
        Programs.run(folder, "sh", "-c", "mv shop-main.dwo shop-audit.dwo");

        List<List<SourceFrame>> frames = SampleProgram.allFrames(program);

        assertThat(names(frames)).isEmpty();
        assertThat(frames).contains(List.of(new SourceFrame(null, "/src/include/cart.h", 5)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"g++ -m64", "g++ -m32", "clang++ -fuse-ld=lld --target=aarch64-linux-gnu"})
    void anObjectThatWasNeverLinkedIsRelocated(String command) throws IOException {
        ElfFile module = SampleProgram.open(SampleProgram.buildRelocatable(folder, command));
        long audit = Programs.run(folder, "llvm-nm", "shop")
                .lines()
                .filter(line -> line.endsWith("T _Z5auditRKN4shop4CartEi"))
                .mapToLong(line -> Long.parseLong(line.substring(0, line.indexOf(' ')), 16))
                .sum();

        assertThat(SampleProgram.comparable(DebugInfo.open(module, CompanionFiles.NONE, damage -> {})
                        .framesAt(audit, true)))
                .last()
                .isEqualTo(PRICE_IN_AUDIT.get(2));
    }

    @Test
    void withoutLinesTheLineTableIsNotTouched() {
        ElfFile elf = SampleProgram.open(plainProgram);
        ElfSections sections = new ElfSections(elf);
        List<String> asked = new ArrayList<>();
        DebugFile.Source watched = name -> {
            asked.add(name);
            return sections.section(name);
        };
        DebugInfo info = new DebugInfo(watched, sections.lowestCodeAddress(), CompanionFiles.NONE, damage -> {});

        long address = SampleProgram.codeAddresses(elf)[plain.indexOf(PRICE_IN_AUDIT)];

        assertThat(info.framesAt(address, false)).hasSize(3).allMatch(frame -> frame.file() == null);
        assertThat(asked).doesNotContain(".debug_line");
    }

    @Test
    void aDamagedUnitCostsOnlyItsOwnNames() throws IOException {
        byte[] bytes = Files.readAllBytes(plainProgram);
        int firstUnit =
                (int) SampleProgram.open(plainProgram).section(".debug_info").offset();
        Arrays.fill(bytes, firstUnit, firstUnit + 64, (byte) 0x7f);

        List<List<SourceFrame>> frames = SampleProgram.allFrames(Files.write(folder.resolve("shop"), bytes));

        assertThat(frames).contains(PRICE_IN_AUDIT);
        assertThat(names(frames)).doesNotContain("start");
    }

    @Test
    void manyThreadsGetTheSameAnswers() {
        ElfFile elf = SampleProgram.open(plainProgram);
        for (int round = 0; round < 20; round++) {
            DebugInfo info = DebugInfo.open(elf, CompanionFiles.NONE, damage -> {});
            assertThat(Arrays.stream(SampleProgram.codeAddresses(elf))
                            .parallel()
                            .mapToObj(address -> SampleProgram.comparable(info.framesAt(address, true))))
                    .isEqualTo(plain);
        }
    }

    private static List<String> names(List<List<SourceFrame>> frames) {
        return frames.stream()
                .flatMap(List::stream)
                .map(SourceFrame::name)
                .filter(name -> name != null)
                .distinct()
                .toList();
    }

    /** llvm-symbolizer does not qualify plain names. */
    private static String inTheirWords(List<SourceFrame> frames) {
        return String.join(
                "\n",
                frames.stream()
                        .map(frame -> String.valueOf(frame.name()).replaceAll(".*::", "") + "\n"
                                + String.valueOf(frame.file()).replaceAll(".*/", "") + ":" + frame.line())
                        .toList());
    }
}
