package offbox.load.pprof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measures;
import offbox.analysis.query.Query;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.testing.Imports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PprofImporterTest {
    private static final List<String> STRINGS = List.of(
            "", "samples", "count", "cpu", "microseconds", "main", "_Z4spinv", "/opt/shop", "route", "/cart", "shop.c");

    @TempDir
    Path folder;

    /** Pairs of a field's number and its value: a number, bytes or a text. */
    private static byte[] message(Object... fields) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        for (int at = 0; at < fields.length; at += 2) {
            if (fields[at + 1] instanceof Integer number) {
                out.writeInt64((Integer) fields[at], number);
            } else {
                out.writeByteArray(
                        (Integer) fields[at],
                        fields[at + 1] instanceof String text ? text.getBytes(UTF_8) : (byte[]) fields[at + 1]);
            }
        }
        out.flush();
        return bytes.toByteArray();
    }

    private static byte[] profile(int microseconds) throws IOException {
        List<Object> fields = new ArrayList<>(List.of(
                1,
                message(1, 1, 2, 2),
                1,
                message(1, 3, 2, 4),
                2,
                message(1, new byte[] {1}, 2, 3, 2, microseconds, 3, message(1, 8, 2, 9)),
                2,
                message(1, 2, 1, 1, 2, new byte[] {1, 10}),
                2,
                message(1, 2, 1, 1, 2, new byte[] {1, 10}),
                3,
                message(1, 1, 2, 0x1000, 4, 0x200, 5, 7),
                4,
                message(1, 1, 2, 1, 3, 0x1010, 4, message(1, 2, 2, 3), 4, message(1, 1, 2, 9)),
                4,
                message(1, 2, 2, 1, 3, 0x1020),
                5,
                message(1, 1, 2, 5, 4, 10),
                5,
                message(1, 2, 3, 6, 4, 10)));
        STRINGS.forEach(text -> fields.addAll(List.of(6, text)));
        return message(fields.toArray());
    }

    @Test
    void sampleTypesAreCostsWithTheLastOneFirst() throws IOException {
        Profile profile = Imports.open(folder, profile(30));
        assertThat(Imports.rows(profile))
                .containsExactly(
                        "<> main;spin 30000",
                        "<> main;spin;shop+0x220 20000",
                        "<> main;spin 3",
                        "<> main;spin;shop+0x220 2");
        Measures measures = new Measures(profile);
        assertThat(measures.offered())
                .extracting(measure -> measure.label() + " " + measure.unit())
                .containsExactly("cpu nanoseconds", "samples samples");
        assertThat(measures.resolve(Query.DEFAULT.withCost(CostKind.SAMPLES)).label())
                .isEqualTo("samples");
        assertThat(profile.samplesIn(0)).isEqualTo(3);
    }

    @Test
    void labelsAndInlinedFramesAreKept() throws IOException {
        Profile profile = Imports.open(folder, profile(30));
        assertThat(profile.samples().labels().column(LabelKeys.LABEL).text(0)).isEqualTo("route=/cart");
        assertThat(profile.stacks().framesOf(profile.samples().stack(0)))
                .extracting(frame -> frame.inlined() + " " + frame.file() + ":" + frame.line())
                .containsExactly("true shop.c:3", "false shop.c:9");
        assertThat(Imports.notes(profile)).contains("no function for 1 location");
    }

    @Test
    void aDifferenceIsRefusedAndNotMisread() {
        assertThatThrownBy(() -> Imports.open(folder, profile(-30))).hasMessageContaining("offbox diff");
    }

    @Test
    void aCutFileIsRefusedByName() {
        assertThatThrownBy(() -> Imports.open(folder, Arrays.copyOf(profile(30), 100)))
                .hasMessageContaining("pprof profile that is damaged or cut off");
    }

    @Test
    void changedBytesGiveAProfileOrAMessage() throws IOException {
        Imports.survivesChanges(new PprofImporter(), folder, profile(30));
    }

    @FuzzTest
    void anyBytesGiveAProfileOrAMessage(byte[] bytes) throws IOException {
        Imports.survives(new PprofImporter(), folder, bytes);
    }
}
