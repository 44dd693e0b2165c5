package offbox.cli.symbols;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.testing.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelTest extends SymbolsScenario {
    private static final String KERNEL = "[kernel.kallsyms]";
    private static final String ID = "0123456789abcdef0123456789abcdef01234567";
    private static final long LINKED = 0xffffffff81000000L;
    private static final long BOOTED = 0xffffffff9a200000L;
    private static final long MODULE = 0xffffffffc0340000L;
    private static final int SIZE = 0x3010;

    /** A kernel that starts at {@code text}, with do_read at 0x1000 and do_write at 0x2000 from there. */
    private static String kallsyms(long text) {
        return "0000000000000000 A fixed_percpu_data\n%x T _text\n%x T _stext\n%x t do_read\n%x T do_write\n%x T _etext\n"
                .formatted(text, text, text + 0x1000, text + 0x2000, text + SIZE);
    }

    private static String moduleLines(long start) {
        return "%x t disk_poll\t[fast_disk]\n%x t disk_flush\t[fast_disk]\n".formatted(start, start + 0x100);
    }

    private void recordReadAndWrite(String id) throws IOException {
        new Staged()
                .kernel(BOOTED, SIZE, id)
                .sample(BOOTED + 0x1010)
                .sample(BOOTED + 0x2000)
                .writeTo(file("perf.data"));
    }

    /** Builds a module whose one function starts it. */
    private String buildModule(String file, String function) throws IOException {
        Prerequisites.program("gcc");
        write(
                "module.c",
                "const char n[] __attribute__((section(\".modinfo\"))) = \"name=fast_disk\";\n" + "int " + function
                        + "(volatile int *p) { return *p + *p; }\n");
        sh("mkdir -p $(dirname " + file + "); gcc -g -c module.c; ld -r --build-id module.o -o " + file);
        return buildId(file);
    }

    @Test
    void kallsymsOfAnotherBootIsRebased() throws IOException {
        recordReadAndWrite(ID);

        for (long text : new long[] {BOOTED, LINKED, 0xffffffffb4e00000L}) {
            assertThat(stacks("--kallsyms", write("list", kallsyms(text))))
                    .containsExactlyInAnyOrder("app;do_read", "app;do_write");
        }
    }

    @Test
    void aListThatIsCutOffNamesNothingBeyondItsEndAndSaysSo() throws IOException {
        recordReadAndWrite(ID);
        Path cut = write(
                "list", "%x T _text\n%x t early\n%x t do_read\n".formatted(BOOTED, BOOTED + 0x800, BOOTED + 0x1000));

        assertThat(stacks("--kallsyms", cut)).hasSize(2).noneMatch(stack -> stack.contains("do_write"));
        assertThat(info("--kallsyms", cut).diagnostics()).contains("is cut off before the end of the kernel's code");
    }

    @Test
    void aGivenFileThatIsNoListIsPointedOutThoughAnotherServes() throws IOException {
        recordReadAndWrite(ID);
        write("root/proc/kallsyms", kallsyms(LINKED));

        assertThat(info("--kallsyms", file("app.c"), "--sysroot", file("root")).diagnostics())
                .contains("app.c is not used");
    }

    @ParameterizedTest
    @CsvSource({
        "--sysroot, root/proc/kallsyms",
        "--sysroot, root/boot/System.map-6.1.0-far",
        "--symbols, root/a/kallsyms"
    })
    void kallsymsIsFoundInAFolder(String flag, String place) throws IOException {
        recordReadAndWrite(ID);
        write(place, kallsyms(LINKED));

        assertThat(stacks(flag, file("root"))).contains("app;do_read");
        assertThat(info(flag, file("root")).binary(KERNEL).status()).isEqualTo("unverified");
    }

    @Test
    void kallsymsServesAsWindowsAndCompressorsLeaveIt() throws IOException {
        recordReadAndWrite(ID);
        String windows = "\ufeff" + kallsyms(LINKED).replace("\n", "\r\n");
        write("utf8", windows);
        Files.writeString(file("utf16"), windows, UTF_16LE);
        sh("gzip < utf8 > packed");

        for (String name : List.of("utf8", "utf16", "packed")) {
            assertThat(stacks("--kallsyms", file(name))).as(name).contains("app;do_write");
            assertThat(stacks("--symbols", file(name))).as(name).contains("app;do_write");
        }
    }

    @Test
    void kallsymsMayComeThroughAPipe() throws IOException, InterruptedException {
        recordReadAndWrite(ID);
        write("list", kallsyms(LINKED));
        sh("mkfifo pipe");
        Process writer = new ProcessBuilder("sh", "-c", "exec cat list > pipe")
                .directory(folder.toFile())
                .start();
        try {
            assertThat(run(List.of("fold"), "--symbols", file("pipe")).err()).contains("save it to a file first");
            assertThat(stacks("--kallsyms", file("pipe"))).contains("app;do_read");
        } finally {
            writer.destroy();
        }
    }

    @Test
    void anArchivesKallsymsCountsOnlyUnderTheRecordedId() throws IOException {
        recordReadAndWrite(ID);
        write("right/" + KERNEL + "/" + ID + "/kallsyms", kallsyms(LINKED));
        write("wrong/" + KERNEL + "/" + "2e".repeat(20) + "/kallsyms", kallsyms(LINKED));
        sh("tar cf right.tar -C right .; tar cf wrong.tar -C wrong .");

        assertThat(info("--archive", file("right.tar")).binary(KERNEL).status()).isEqualTo("found");
        assertThat(info("--archive", file("wrong.tar")).binary(KERNEL).status()).isEqualTo("mismatch");
        assertThat(stacks("--archive", file("wrong.tar"))).noneMatch(stack -> stack.contains("do_"));
    }

    @Test
    void kallsymsOfAKernelOfAnotherSizeIsRefused() throws IOException {
        new Staged().kernel(BOOTED, SIZE + 0x140, "").sample(BOOTED + 0x1010).writeTo(file("perf.data"));

        Info info = info("--kallsyms", write("list", kallsyms(LINKED)));
        assertThat(info.binary(KERNEL).status()).isEqualTo("missing");
        assertThat(info.diagnostics()).contains("its kernel has another size");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ID})
    void thisMachinesKernelNeverStandsIn(String id) throws IOException {
        new Staged().kernel(LINKED, 0x1000000, id).sample(LINKED + 0x1010).writeTo(file("perf.data"));

        assertThat(info().binary(KERNEL).status()).isEqualTo("missing");
        assertThat(info().diagnostics()).contains("No symbols were found for the kernel", "--kallsyms");
    }

    @Test
    void aListOfZerosIsCalledHidden() throws IOException {
        recordReadAndWrite(ID);
        Path zeros = write("list", kallsyms(LINKED).replaceAll("(?m)^\\w+", "0000000000000000"));

        assertThat(info("--kallsyms", zeros).diagnostics())
                .contains("hidden in the kallsyms", "sudo cat /proc/kallsyms");
    }

    @Test
    void withHiddenAddressesOnlyAListThatTheUserNamesServes() throws IOException {
        new Staged().kernel(0, 0, ID).sample(BOOTED + 0x1010).sample(MODULE + 4).writeTo(file("perf.data"));
        Path list = write("root/proc/kallsyms", kallsyms(BOOTED) + moduleLines(MODULE));

        assertThat(info("--sysroot", file("root")).diagnostics()).contains("Kernel addresses were hidden from perf");
        assertThat(stacks("--kallsyms", list)).containsExactlyInAnyOrder("app;do_read", "app;disk_poll");
    }

    @Test
    void vmlinuxIsRebasedAndGivesInlinedFrames() throws IOException {
        Prerequisites.program("gcc");
        write("kernel.c", """
                static inline __attribute__((always_inline)) int peek(volatile int *p) { return *p; }
                int do_read(volatile int *p) { return peek(p); }
                """);
        sh(
                "gcc -O1 -g -fcf-protection=none -c kernel.c; ld --build-id -e do_read --defsym _text=do_read -Ttext=0x%x kernel.o -o image"
                        .formatted(LINKED));
        new Staged().kernel(BOOTED, SIZE, buildId("image")).sample(BOOTED).writeTo(file("perf.data"));

        assertThat(stacks("--vmlinux", file("image"))).containsExactly("app;do_read;peek");
        assertThat(stacks("--symbols", file("image"))).containsExactly("app;do_read;peek");

        recordReadAndWrite(ID);
        assertThat(info("--vmlinux", file("image")).binary(KERNEL).status()).isEqualTo("mismatch");
    }

    @Test
    void aModulesLinesCountOnlyWhereItLay() throws IOException {
        new Staged()
                .kernel(BOOTED, SIZE, ID)
                .module("/lib/modules/6.1.0-far/fast-disk.ko.xz", MODULE, "")
                .sample(MODULE + 0x104)
                .writeTo(file("perf.data"));

        assertThat(stacks("--kallsyms", write("list", kallsyms(BOOTED) + moduleLines(MODULE))))
                .containsExactly("app;disk_flush");
        Path otherBoot = write("list", kallsyms(LINKED) + moduleLines(MODULE - 0x1000));
        assertThat(hottest("--kallsyms", otherBoot)).doesNotContain("disk_");
        assertThat(info("--kallsyms", otherBoot).diagnostics()).contains("the module lay elsewhere");
    }

    @Test
    void aCompressedModuleIsFoundInASysroot() throws IOException {
        String id = buildModule("root/usr/lib/modules/6.1.0-far/fast-disk.ko", "disk_poll");
        sh("xz root/usr/lib/modules/*/*.ko");
        new Staged()
                .module("/lib/modules/6.1.0-far/fast-disk.ko.xz", MODULE, id)
                .sample(MODULE + 4)
                .writeTo(file("perf.data"));

        assertThat(stacks("--sysroot", file("root"))).containsExactly("app;disk_poll");
    }

    @Test
    void twoBuildsOfOneModuleKeepTheirOwnNames() throws IOException {
        new Staged()
                .module("[fast_disk]", MODULE, buildModule("out/old/fast-disk.ko", "old_poll"))
                .sample(MODULE + 4)
                .module("[fast_disk]", MODULE, buildModule("out/new/fast-disk.ko", "new_poll"))
                .sample(MODULE + 4)
                .sample(MODULE + 4)
                .writeTo(file("perf.data"));

        assertThat(stacks("--symbols", file("out"))).containsExactly("app;new_poll", "app;old_poll");
    }

    @Test
    void bpfProgramsAreNamedByTheRecordingOverTime() throws IOException {
        new Staged()
                .kernel(BOOTED, SIZE, ID)
                .bpf("bpf_prog_1_filter", MODULE, 64)
                .sample(MODULE + 4)
                .bpf("bpf_prog_2_count", MODULE, 64)
                .sample(MODULE + 4)
                .writeTo(file("perf.data"));

        assertThat(stacks()).containsExactlyInAnyOrder("app;bpf_prog_1_filter", "app;bpf_prog_2_count");
    }
}
