package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JitTest extends SymbolsScenario {
    private static final long CODE = 0x7f0000001000L;
    private static final String MAP = "perf-" + Staged.PID + ".map";

    /** Runs one copied loop under two names in turn, at one address, and writes a jitdump of it. */
    private static final String COMPILER = """
            #include <elf.h>
            #include <fcntl.h>
            #include <stdio.h>
            #include <string.h>
            #include <sys/mman.h>
            #include <time.h>
            #include <unistd.h>
            extern Elf64_Ehdr __ehdr_start;
            extern char __start_model[], __stop_model[];
            __attribute__((section("model"))) void loop(void) { for (volatile int i = 0; i < 30000000; i++); }
            static int out;
            static void w4(uint32_t value) { write(out, &value, 4); }
            static void w8(uint64_t value) { write(out, &value, 8); }
            static void stamp(void) {
                struct timespec t;
                clock_gettime(CLOCK_MONOTONIC, &t);
                w8(t.tv_sec * 1000000000ul + t.tv_nsec);
            }
            static void run(const char name[8], char *code, int index) {
                long size = __stop_model - __start_model;
                w4(2); w4(56); stamp(); w8((long) code); w8(1); w8((long) code); w4(40 + index); w4(0);
                write(out, "shop.js", 8);
                w4(0); w4(64 + size); stamp(); w4(getpid()); w4(getpid()); w8((long) code); w8((long) code);
                w8(size); w8(index); write(out, name, 8); write(out, code, size);
                ((void (*)(void)) code)();
            }
            int main(void) {
                char path[32];
                sprintf(path, "jit-%d.dump", getpid());
                out = open(path, O_CREAT | O_RDWR, 0644);
                w4(0x4A695444); w4(1); w4(40); w4(__ehdr_start.e_machine); w4(0); w4(getpid()); stamp(); w8(0);
                mmap(0, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, out, 0);
                char *code = mmap(0, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
                memcpy(code, __start_model, __stop_model - __start_model);
                __builtin___clear_cache(code, code + 4096);
                run("earlier", code, 1);
                run("latest!", code, 2);
            }
            """;

    private void stageTwoFunctions() throws IOException {
        new Staged()
                .map(Staged.PID, "//anon", CODE, 0x1000, CODE, "")
                .sample(CODE + 0x10)
                .sample(CODE + 0x110)
                .writeTo(file("perf.data"));
    }

    private void recordCompiler() throws IOException {
        write("app.c", COMPILER);
        build("-w");
        record("-N -k mono");
    }

    private void assertBothFunctionsHaveTheirLines(Object... options) {
        List<String> samples = run(List.of("samples", "--format", "json"), options).lines().stream()
                .filter(sample -> sample.contains("shop.js"))
                .toList();
        assertThat(samples.get(0)).contains("\"earlier\"").containsPattern("\"line\": ?41");
        assertThat(samples.get(samples.size() - 1)).contains("\"latest!\"").containsPattern("\"line\": ?42");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7f0000001000 100 JS:*price shop.js:4:1\n7f0000001100 20 tax\n",
                "7f0000001000 100 JS:*price shop.js:4:1\r\n7f0000001100 20 tax\r\n",
                "0x00007F0000001000 0x100 JS:*price shop.js:4:1\n0x7f0000001100\t0x20\ttax",
                "7f0000001000 100 JS:*price shop.js:4:1\n7f0000001100 20 tax\n7f0000001000 2",
                "7f0000001000 1000 gone\n\nnoise\n7f0000001100 20 tax\n7f0000001000 100 JS:*price shop.js:4:1\n"
            })
    void aMapBesideTheRecordingNamesTheCode(String map) throws IOException {
        stageTwoFunctions();
        write(MAP, map);

        assertThat(stacks()).containsExactlyInAnyOrder("app;price", "app;tax");
    }

    @Test
    void aMapIsFoundInASysrootAndUnderThePidOfAContainer() throws IOException {
        stageTwoFunctions();
        write("root/tmp/" + MAP, "7f0000001100 20 tax\n");

        assertThat(stacks("--sysroot", file("root"))).contains("app;tax");
        assertThat(stacks("--symbols", write("inner/perf-1.map", "7f0000001100 20 tax\n")))
                .contains("app;tax");
        assertThat(info("--symbols", write("inner/perf-1.map", "5500001100 20 tax\n"))
                        .binary(MAP)
                        .status())
                .isEqualTo("missing");
    }

    @Test
    void aMissingMapIsAskedForByName() throws IOException {
        stageTwoFunctions();

        assertThat(info().diagnostics()).contains("/tmp/" + MAP + " was not found");
    }

    @Test
    void aJitdumpNamesAnAddressByWhatWasThereAtTheTime() throws IOException {
        recordCompiler();
        assertBothFunctionsHaveTheirLines();

        sh("mkdir copied; mv jit-*.dump copied");
        assertBothFunctionsHaveTheirLines("--no-host", "--symbols", file("copied"));
    }

    @Test
    void injectedCodeIsNamedByItsOwnFiles() throws IOException {
        recordCompiler();
        sh("perf inject --jit -i perf.data -o injected; mv injected perf.data; rm jit-*.dump");

        assertThat(stacks("--no-host"))
                .anyMatch(stack -> stack.endsWith(";earlier"))
                .anyMatch(stack -> stack.endsWith(";latest!"));
        sh("mkdir copied; mv jitted-*.so copied");
        assertThat(stacks("--no-host", "--symbols", file("copied"))).anyMatch(stack -> stack.endsWith(";earlier"));
    }
}
