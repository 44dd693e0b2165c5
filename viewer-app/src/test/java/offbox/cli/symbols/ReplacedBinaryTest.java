package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A later build lies at the recorded path, is laid out alike, and no build id tells the two apart. */
class ReplacedBinaryTest extends SymbolsScenario {
    @BeforeEach
    void buildTwice() {
        build("-Dgrind=later");
        sh("mv app next");
        build("");
        sh("mkdir kept; cp app kept/app");
    }

    @Test
    void theRemedyDoesNotCollectAFileThatWasReplacedAfterTheRecording() {
        record("-B -N");
        sh("mv next app");

        assertThat(info().diagnostics())
                .contains("deleted or replaced", "--symbols")
                .doesNotContain("tar czhf");
        assertThat(hottest()).contains("app+0x");
        assertThat(hottest("--symbols", file("kept"))).endsWith(INLINED);
    }

    @Test
    void aReloadedPlugInDoesNotTakeTheNamesOfItsSuccessor() throws IOException {
        write("host.c", """
                #include <dlfcn.h>
                #include <stdio.h>
                static void run(void) {
                    void *plugin = dlopen("./plug.so", RTLD_NOW);
                    ((int (*)(int)) dlsym(plugin, "main"))(1);
                    dlclose(plugin);
                }
                int main(void) { run(); rename("next.so", "plug.so"); run(); }
                """);
        String library = "gcc -O1 -g -shared -fPIC -Wl,--build-id app.c ";
        sh(library + "-o plug.so; " + library + "-Dgrind=later -o next.so; cp plug.so kept; gcc host.c -o host -ldl");
        record("-- ./host");
        sh("perf archive");

        assertThat(stacks())
                .anyMatch(stack -> stack.contains("plug.so+0x"))
                .anyMatch(stack -> stack.endsWith("later;stir"));
        assertThat(stacks("--symbols", file("kept")))
                .anyMatch(stack -> stack.endsWith("grind;stir"))
                .anyMatch(stack -> stack.endsWith("later;stir"));
    }

    @Test
    void theTargetsRootDoesNotNameAProgramThatHadBeenDeletedWhileItRan() throws IOException {
        write("run", "exec 3< app; mv next app; exec /proc/self/fd/3");
        record("-B -N -- sh run");
        sh("mkdir -p \"root$PWD\"; cp app \"root$PWD\"");

        assertThat(hottest("--sysroot", file("root"))).contains("app+0x").doesNotContain("later");
        assertThat(info("--no-host").diagnostics())
                .contains("deleted or replaced")
                .doesNotContain(file("app").toString());
        assertThat(hottest("--sysroot", file("root"), "--symbols", file("kept")))
                .endsWith("grind;stir");
    }

    @Test
    void theIdThatPerfReadFromALaterBuildNamesNothing() throws IOException {
        write("run", "./app; sleep 1; mv next app");
        record("-N -- sh run");
        assertThat(stacks()).anyMatch(stack -> stack.contains("app+0x")).noneMatch(stack -> stack.contains("later"));
        assertThat(info().diagnostics()).contains("deleted or replaced");
        assertThat(stacks("--symbols", file("kept"))).anyMatch(stack -> stack.endsWith(INLINED));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-N", "-B -N"})
    void eachRunOfAProgramThatWasReplacedHasOnlyItsOwnNames(String options) throws IOException {
        write("run", "./app; mv next app; ./app");
        record(options + " -- sh run");
        assertThat(stacks())
                .anyMatch(stack -> stack.contains("app+0x"))
                .anyMatch(stack -> stack.endsWith("later;stir"));
        assertThat(stacks("--symbols", folder)).anyMatch(stack -> stack.endsWith("later;stir"));
        assertThat(stacks("--symbols", file("kept")))
                .anyMatch(stack -> stack.endsWith(INLINED))
                .anyMatch(stack -> stack.endsWith("later;stir"));
    }

    @Test
    void aProgramThatIsRebuiltAlikeAfterTheRecordingKeepsItsNames() {
        record("-N");
        build("");
        assertThat(info().binary("app").status()).isEqualTo("found");
    }
}
