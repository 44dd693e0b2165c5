package offbox.export.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.export.Format;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class SampleWriterTest {
    @Test
    void aStackWithAGapIsRepairedWhereverItEnds() throws IOException {
        Profile folded = Profiles.folded("main;work 1", "main;work;leaf 1");
        StackTable.Builder stacks = folded.stacks().toBuilder();
        int whole = folded.samples().stack(0);
        int gapped = stacks.addStack(
                whole, stacks.addFrame(new StackFrame(stacks.function(Function.GAP), 0, false, false, null, 0, null)));
        SampleTable.Builder samples = new SampleTable.Builder(3);
        samples.add(1, 0, 0, 0, 1, whole, StackQuality.STOPPED);
        samples.add(2, 0, 0, 0, 1, gapped, StackQuality.STOPPED);
        samples.add(3, 0, 0, 0, 1, gapped, StackQuality.GAPS);
        Profile profile = folded.toBuilder()
                .stacks(stacks.build())
                .samples(samples.build())
                .build();
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        SampleWriter.write(new Analyzer(profile).analyze(Query.DEFAULT), Format.JSON, 3, out);

        assertThat(out.toString(UTF_8)).containsSubsequence("\"stopped\"", "\"repaired\"", "\"repaired\"");
    }
}
