package offbox.annotate;

import static offbox.annotate.AnnotatorTest.instructions;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.diagnostics.Progress;
import offbox.elf.ElfFile;
import offbox.elf.Machines;
import offbox.elf.SymbolTable;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.sources.SymbolOptions;
import offbox.testing.Prerequisites;
import offbox.testing.Profiles;
import offbox.testing.Programs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cross-compiles a loop, and annotates it with the real tools. */
@Tag("slow")
class OtherArchitecturesTest {
    private static final String PROGRAM = """
            volatile int sink;
            __attribute__((noinline)) void step(void) { sink++; }
            void spin(int n) {
                do step(); while (--n);
                sink = 0;
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aarch64-linux-gnu                    | objdump      | bl
            aarch64-linux-gnu                    | llvm-objdump | bl
            armv7-linux-gnueabihf                | objdump      | bl
            armv7-linux-gnueabihf -Wl,-s         | llvm-objdump | bl
            armv7-linux-gnueabihf -mthumb        | llvm-objdump | bl
            armv7-linux-gnueabihf -mthumb -Wl,-s | objdump      | bl
            armv7-linux-gnueabihf -mthumb -Wl,-s | llvm-objdump | bl
            powerpc64le-linux-gnu                | objdump      | bl
            powerpc64le-linux-gnu                | llvm-objdump | bl
            i386-linux-gnu                       |              | call
            """)
    void callsAndJumpsKnowTheirTargets(String target, String tool, String call) throws IOException {
        Annotation annotation = annotate(build(target), "spin", tool);
        List<Instruction> instructions = instructions(annotation);

        assertThat(annotation.codeProblem()).isNull();
        assertThat(instructions.get(0).charge().self()).isEqualTo(3);
        assertThat(instructions).anyMatch(one -> one.text().matches(call + " +0x\\p{XDigit}+ <step(\\+0x8)?>"));
        assertThat(instructions)
                .filteredOn(one -> one.target() > instructions.get(0).address() && one.target() < one.address())
                .as("the jump back")
                .singleElement()
                .matches(jump -> instructions.stream().anyMatch(one -> one.address() == jump.target()));
    }

    @Test
    void riscVHasInstructionsOfTwoSizes() throws IOException {
        Path program = build("riscv64-linux-gnu -mno-relax");
        List<Instruction> gnu = instructions(annotate(program, "spin", "objdump"));

        assertThat(gnu.get(1).address() - gnu.get(0).address()).isEqualTo(2);
        Files.delete(folder.resolve("bin/objdump"));
        assertThat(instructions(annotate(program, "spin", "llvm-objdump")))
                .noneMatch(one -> one.text().contains("unknown"))
                .extracting(Instruction::address)
                .isEqualTo(gnu.stream().map(Instruction::address).toList());
    }

    @Test
    void withoutAToolTheMessageSaysWhatToInstall() throws IOException {
        Annotation annotation = annotate(build("aarch64-linux-gnu"), "spin", null);

        assertThat(annotation.codeProblem().message()).contains("arm64 needs objdump or llvm-objdump");
        assertThat(annotation.codeProblem().remedy()).contains("binutils-multiarch");
        assertThat(instructions(annotation))
                .singleElement()
                .matches(one -> one.charge().self() == 3);
    }

    @Test
    void aToolThatFailsIsNamedAndTheNextIsTried() throws IOException {
        Path program = build("aarch64-linux-gnu");
        Path broken = Files.createDirectory(folder.resolve("bin")).resolve("objdump");
        Files.createSymbolicLink(broken, Prerequisites.program("false"));

        assertThat(annotate(program, "spin", null).codeProblem().message()).startsWith(broken + " cannot disassemble");
        assertThat(annotate(program, "spin", "llvm-objdump").codeProblem()).isNull();
    }

    @Test
    void theCodeOfAnotherFunctionIsNeverShown() throws IOException {
        Annotation annotation = annotate(build("i386-linux-gnu"), "renamed", null);

        assertThat(annotation.codeProblem().message()).contains("has another function at this address");
        assertThat(instructions(annotation)).singleElement().matches(one -> one.text() == null);
    }

    @Test
    void theUnwindTableBoundsCodeWithoutANameAlsoIfItStartsEarly() throws IOException {
        Files.writeString(folder.resolve("spin.s"), """
                .globl spin
                spin: .byte 0x0f, 0x1f
                .cfi_startproc
                .cfi_signal_frame
                .byte 0
                mov $15, %rax
                syscall
                .cfi_endproc
                ret
                .size spin, 1
                """);
        Programs.run(
                folder,
                "clang",
                "--target=x86_64-linux-gnu",
                "-shared",
                "-nostdlib",
                "-fuse-ld=lld",
                "-Wl,--build-id",
                "spin.s",
                "-o",
                "spin");

        assertThat(instructions(
                        annotate(folder.resolve("spin"), new Function(Function.Kind.UNNAMED, "", "", 0), 3, null)))
                .extracting(Instruction::text)
                .containsExactly("mov    rax, 0xf", "syscall");
    }

    /** JUnit warns of each link that it has to delete. */
    @AfterEach
    void removeLinks() throws IOException {
        for (String tool : List.of("objdump", "llvm-objdump")) {
            Files.deleteIfExists(folder.resolve("bin").resolve(tool));
        }
    }

    private Path build(String target) throws IOException {
        Files.writeString(folder.resolve("spin.c"), PROGRAM);
        String options =
                "-O1 -g -fPIC -fvisibility=protected -shared -nostdlib -fuse-ld=lld -Wl,--build-id,-Bsymbolic spin.c -o spin --target=";
        Programs.run(folder, "clang", (options + target).split(" ", -1));
        return folder.resolve("spin");
    }

    private Annotation annotate(Path program, String name, String tool) throws IOException {
        return annotate(program, new Function(Function.Kind.NAMED, name, name, 0), 0, tool);
    }

    /** Three samples at an offset from spin, said to be in some function. PATH holds only the tool. */
    private Annotation annotate(Path program, Function sampled, int offset, String tool) throws IOException {
        ElfFile elf = ElfFile.open(program);
        RecordedBinary recorded = new RecordedBinary(
                RecordedBinary.Kind.USER, "/opt/spin", elf.buildId(), 0, 0, elf.wordSize(), 0, 0, 0, null);
        StackTable.Builder stacks = new StackTable.Builder();
        int function = stacks.function(sampled);
        long start = SymbolTable.of(elf, null).valueOf("spin") & -2;
        stacks.stack(StackTable.NONE, new StackFrame(function, start + offset, false, false, null, 0));
        Profile folded = Profiles.folded("spin 3");
        String arch = elf.machine() == Machines.X86_64 ? "x86_64" : null;
        RecordingInfo info = new RecordingInfo(
                arch, elf.order(), null, null, null, null, 0, 0, List.of(), RecordingInfo.CallGraph.NONE, 0);
        Profile profile = new Profile.Builder(info, stacks.build(), folded.samples())
                .events(folded.events())
                .threads(folded.threads())
                .binaries(List.of(new Binary(recorded, Binary.Status.FOUND, Binary.Names.DEBUG_INFO, null, List.of())))
                .build();
        Path tools = Files.createDirectories(folder.resolve("bin"));
        if (tool != null) {

            Files.createSymbolicLink(tools.resolve(tool), Prerequisites.program(tool));
        }
        SymbolOptions symbols = new SymbolOptions(List.of(program), null, List.of(), null, null, true, List.of());
        Analysis analysis = new Analyzer(profile).analyze(Query.DEFAULT);
        Annotator.Setup setup = new Annotator.Setup(null, symbols, List.of(), Map.of("PATH", tools.toString()));
        try (Annotator annotator = new Annotator(profile, setup, Progress.NONE)) {
            return annotator.annotate(analysis, function, AssemblySyntax.INTEL, Map.of());
        }
    }
}
