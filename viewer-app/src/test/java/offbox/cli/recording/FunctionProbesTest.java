package offbox.cli.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import offbox.testing.Checkout;
import offbox.testing.LoopbackSshd;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FunctionProbesTest {
    private static final Path PROBES = Path.of("/sys/kernel/tracing/uprobe_events");
    private static final String PROGRAM = """
            #include <cstdio>
            #include <unistd.h>
            namespace shop {
            struct Till { int sell(int items); };
            int Till::sell(int items) { usleep(1000); if (items < 0) throw items; return items; }
            }
            int main(int argc, char **argv) {
                shop::Till till;
                for (int i = 0; i < 7; i++) till.sell(i);
                std::puts("ready");
                std::fflush(stdout);
                if (argc > 1 && argv[1][0] == 'w') pause();
                if (argc > 1) try { till.sell(-1); } catch (int) {}
            }
            """;

    @TempDir
    Path folder;

    private Workplace place;

    @BeforeEach
    void build() throws Exception {
        Prerequisites.require(Files.isWritable(PROBES), "this user may not set probes");
        place = new Workplace(folder);
        Files.writeString(folder.resolve("shop.cpp"), PROGRAM);
        Programs.run(folder, "g++", "-g", "-o", "my shop", "shop.cpp");
    }

    @Test
    void eachCallOfADemangledNameAndOfALibrarysIsASpan() throws Exception {
        place.offbox("record", "--function", "Till::sell", "--function", "usleep@libc", "--", "./my shop")
                .success();

        List<String> spans = place.read("spans", "perf.data", "--format", "json");
        assertThat(spans).filteredOn(span -> span.contains("\"Till::sell\"")).hasSize(7);
        assertThat(spans).filteredOn(span -> span.contains("\"usleep\"")).hasSize(7);
        assertThat(PROBES).content().doesNotContain(groupOf("perf.data"));
    }

    @Test
    void probesAreSetAndRemovedOverSsh() throws Exception {
        try (LoopbackSshd sshd = new LoopbackSshd(Files.createDirectory(folder.resolve("sshd")))) {
            sshd.with("perf").withBusyBox("sh", "tar", "cat", "dd", "rm", "sleep");
            place.offbox(
                            "record",
                            "--ssh",
                            LoopbackSshd.HOST,
                            "--ssh-config",
                            sshd.config(),
                            "--causes",
                            "--function",
                            "shop::Till::sell",
                            "-o",
                            "run.tar",
                            "--",
                            folder.resolve("my shop"))
                    .success();
        }

        assertThat(place.read("spans", "run.tar", "--no-host", "--format", "json"))
                .hasSize(7);
        assertThat(PROBES).content().doesNotContain(groupOf("run.tar"));
    }

    @Test
    void probesAreRemovedEvenIfOffboxIsKilled() throws Exception {
        Process offbox =
                Workplace.await(place.startOffbox("record", "--function", "sell", "--", "./my shop", "wait"), "ready");
        String group = group(offbox.descendants()
                .map(process -> process.info().commandLine().orElse(""))
                .collect(Collectors.joining(" ")));
        assertThat(PROBES).content().contains(group);

        offbox.destroyForcibly();

        while (Files.readString(PROBES).contains(group)) {
            Thread.sleep(100);
        }
    }

    @Test
    void anExceptionThatLeavesAProbedFunctionIsExplained() throws Exception {
        assertThat(place.offbox("record", "--function", "sell", "--", "./my shop", "throw")
                        .said())
                .contains("an exception that leaves it ends the program", "The command aborted");
    }

    @Test
    void anUnknownNameAndAGoProgramAreRefusedBeforeAnythingRuns() throws Exception {
        Programs.run(
                folder,
                "go",
                "build",
                "-o",
                "work",
                Checkout.fixture("recorded/plain.go").toString());

        assertThat(place.offbox("record", "--function", "sel", "--", "./my shop")
                        .said())
                .contains("Did you mean shop::Till::sell")
                .doesNotContain("ready");
        assertThat(place.offbox("record", "--function", "main.leaf", "--", "./work")
                        .said())
                .contains("is a Go program");
        assertThat(folder.resolve("perf.data")).doesNotExist();
    }

    private String groupOf(String file) {
        return group(String.join(" ", place.read("info", file)));
    }

    /** Other recordings may have probes at the same time. */
    private static String group(String perfCommand) {
        return Pattern.compile("(offbox_\\d+):")
                        .matcher(perfCommand)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1) + "/";
    }
}
