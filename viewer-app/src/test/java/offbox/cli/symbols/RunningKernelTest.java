package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import offbox.testing.Prerequisites;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A recording that is read where it was made needs no files for the kernel and the vDSO. */
class RunningKernelTest extends SymbolsScenario {
    @ParameterizedTest
    @CsvSource({"-N, found", "-N -z, unverified"})
    void theRunningKernelNamesItsOwnRecording(String options, String status) throws IOException {
        write("app.c", """
                #include <time.h>
                int main(void) {
                    struct timespec now;
                    while (clock() < 80000) for (int i = 0; i < 20; i++) clock_gettime(CLOCK_MONOTONIC, &now);
                }
                """);
        build("");
        Prerequisites.require(
                !sh("grep -m1 ' _text$' /proc/kallsyms").startsWith("0000"), "kernel addresses are hidden");
        record("cpu-clock", options);

        Info here = info();
        for (String binary : List.of("[kernel.kallsyms]", "[vdso]")) {
            assertThat(here.binary(binary).status()).as(binary).isEqualTo(status);
            assertThat(info("--no-host").binary(binary).status()).as(binary).isEqualTo("missing");
        }
        assertThat(stacks()).anyMatch(stack -> stack.contains("sys_clock_gettime"));
    }
}
