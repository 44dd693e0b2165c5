package offbox.load.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import offbox.diagnostics.InputException;
import offbox.testing.Imports;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForeignFileTest {
    @TempDir
    Path folder;

    static Stream<Arguments> files() {
        return Stream.of(
                Arguments.of("FLR\0\0\2\0\1", "Java Flight Recorder"),
                Arguments.of("{\"traceEvents\": [{\"ph\": \"X\"}]}", "Chrome trace"),
                Arguments.of("[\n{\"pid\": 0, \"ph\": \"B\", \"ts\": 0},", "Chrome trace"),
                Arguments.of("{\"nodes\":[{\"id\":1,\"callFrame\":{}}]}", ".cpuprofile"),
                Arguments.of("{\"meta\":{\"stackwalk\":1}}", "Firefox"),
                Arguments.of("{\"a\": 1}", "JSON, but not"),
                Arguments.of("\n\4P\1h\0\n\2P\1\n\2P\1", "Perfetto"),
                Arguments.of("events: Instructions\n\nfl=a.c\nfn=main\n16 20\n17 3\n18 4\n", "callgrind"),
                Arguments.of(
                        "# Samples: 68  of event 'cpu-clock'\n  64.71%  shop  shop  [.] spin\n44 main;spin\n",
                        "perf report"),
                Arguments.of("     0.036 ( 0.011 ms): w/3232 close(fd: 4)     = 0\n", "perf trace"),
                Arguments.of("       time    cpu  task name   run time\n  1.5 [0000]  a[1]   0.370\n", "perf sched"),
                Arguments.of("cpu0   12   7\ncpu1   11   9\n", "not folded stacks"),
                Arguments.of("1 2.5\n2 3.5\n", "not folded stacks"),
                Arguments.of("threads: 4\nlimit = 7\n", "not folded stacks"),
                Arguments.of("\n Performance counter stats for 'ls':\n", "perf stat"),
                Arguments.of("execve(\"/bin/ls\", [\"ls\"], 0x7ffd) = 0\nclose(3) = 0\n", "strace"),
                Arguments.of("     cat-8     [000] d..2  1.000010: sched_switch: prev_comm=cat\n", "ftrace"),
                Arguments.of("heap profile: 1: 8 [1: 8] @ heap/1048576\n", "pprof's old text"),
                Arguments.of("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0", "gperftools"),
                Arguments.of("Attaching 1 probe...\n\n@[\n    spin+12\n    main+4\n]: 7\n", "bpftrace"),
                Arguments.of(
                        "\n              shop`spin+0x12\n              shop`main+0x4\n                7\n", "DTrace"),
                Arguments.of("<?xml version=\"1.0\"?>\n<svg>", "flame graph"));
    }

    @ParameterizedTest
    @MethodSource("files")
    void otherProfilesAreRefusedUnderTheirOwnNames(String content, String name) {
        assertThatThrownBy(() -> Imports.open(folder, content))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[unknown];main 4\n",
                "<module>;run 4\n",
                "{main};run 4\n",
                "shop`main;shop`spin 4\n",
                "\n\nmain 4\n"
            })
    void foldedStacksThatLookAlikeStillOpen(String content) throws IOException {
        assertThat(Imports.open(folder, content).samples().period(0)).isEqualTo(4);
    }
}
