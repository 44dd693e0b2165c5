package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Recordings without build ids, read on the machine that made them. */
@Tag("slow")
class CopiedRecordingTest extends SymbolsScenario {
    @Test
    void aCopyMadeAfterARebuildDoesNotTakeTheNewBuildsNames() {
        build("-Dgrind=later");
        sh("mv app next");
        build("");
        record("-B -N -o first.data");
        sh("cp first.data perf.data");
        assertThat(hottest()).endsWith(INLINED);

        sh("sleep 0.1; cat next > app; sleep 0.1; cp first.data perf.data");
        assertThat(hottest()).contains("app+0x").doesNotContain("later");
        assertThat(info().diagnostics()).contains("warning: app", "deleted or replaced");
    }

    @Test
    void anOlderBuildCopiedOverTheProgramIsNotBelieved() {
        build("-Dgrind=earlier");
        sh("mv app old");
        build("");
        record("-B -N");
        sh("sleep 0.05; cp -p old app");
        assertThat(hottest()).contains("app+0x");
        assertThat(info().diagnostics()).contains("written over with an older file");
    }

    @Test
    void aRecordingThatWasNeverFinishedGetsTheNamesOfUnchangedFiles() throws IOException {
        build("");
        record("-B -N");
        // What kill -9 leaves: the data's size is 0, and nothing follows the data.
        ByteBuffer whole =
                ByteBuffer.wrap(Files.readAllBytes(file("perf.data"))).order(ByteOrder.nativeOrder());
        int end = (int) (whole.getLong(40) + whole.getLong(48));
        Files.write(file("perf.data"), Arrays.copyOf(whole.putLong(48, 0).array(), end));
        assertThat(hottest()).endsWith(INLINED);

        sh("sleep 0.1");
        build("-Dgrind=later");
        assertThat(hottest()).contains("app+0x");
    }
}
