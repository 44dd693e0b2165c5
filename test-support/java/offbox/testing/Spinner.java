package offbox.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A program to record. "spin MS [WORD...]" prints each word in brackets, then "ready", and for that much CPU time (0:
 * for a minute) runs main;through_library;burn, with a nap now and then. Its library only ever appears inside stacks, so
 * perf archive would leave it out.
 */
public final class Spinner {
    private static final String PROGRAM = """
            #include <stdio.h>
            #include <stdlib.h>
            #include <time.h>
            #include <unistd.h>
            void through_library(void (*work)(void));
            static volatile unsigned long sink;
            static void burn(void) {
                struct timespec now;
                for (int i = 0; i < 500000; i++) sink += i;
                for (int i = 0; i < 10000; i++) clock_gettime(CLOCK_MONOTONIC, &now);
            }
            static void nap(void) { usleep(500); }
            int main(int argc, char **argv) {
                clock_t limit = atol(argv[1]) ? atol(argv[1]) * 1000 : 60000000;
                for (int i = 2; i < argc; i++) printf("[%s]\\n", argv[i]);
                for (int ready = 0; clock() < limit; ) {
                    through_library(burn);
                    nap();
                    if (!ready && clock() > 50000) ready = puts("ready") + 1, fflush(stdout);
                }
                return 0;
            }
            """;

    private Spinner() {}

    /** Builds the program and its library in a folder, which is made if need be, and returns the program. */
    public static Path build(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("spin.c"), PROGRAM);
        Files.writeString(folder.resolve("through.c"), "void through_library(void (*work)(void)) { work(); }\n");
        Programs.run(folder, "gcc", "-g", "-shared", "-fPIC", "-o", "libthrough.so", "through.c");
        Programs.run(folder, "gcc", "-g", "-o", "spin", "spin.c", "-L.", "-lthrough", "-Wl,-rpath,$ORIGIN");
        return folder.resolve("spin");
    }

    /** Skips the test, or in CI fails it, unless perf may record these events for this user. */
    public static void requirePerf(Path folder, String events) throws IOException, InterruptedException {
        Process perf = new ProcessBuilder(
                        Prerequisites.program("perf").toString(), "stat", "-e", events, "-o", "/dev/null", "true")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        Prerequisites.require(perf.waitFor() == 0, "perf may not record " + events);
    }
}
