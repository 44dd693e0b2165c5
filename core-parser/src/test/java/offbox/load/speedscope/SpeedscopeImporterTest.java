package offbox.load.speedscope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.testing.Imports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpeedscopeImporterTest {
    private static final String FRAMES =
            "\"shared\":{\"frames\":[{\"name\":\"a\"},{\"name\":\"b\",\"file\":\"b.py\",\"line\":7}]}";
    private static final String SAMPLED =
            "{\"type\":\"sampled\",\"weights\":[1,0.5,2,4],\"samples\":[[0,1],[0,1],[0],[]],\"name\":\"one\",\"unit\":\"milliseconds\"}";

    @TempDir
    Path folder;

    /** The events are written "O0@5". */
    private static String evented(String events) {
        return "{\"type\":\"evented\",\"name\":\"two (12)\",\"unit\":\"none\",\"endValue\":20,\"events\":["
                + events.replaceAll("(\\w)(\\d)@(\\d+)", "{\"type\":\"$1\",\"frame\":$2,\"at\":$3}") + "]}";
    }

    private static String file(String profiles) {
        return "{\"profiles\":[" + profiles + "]," + FRAMES + "}";
    }

    @Test
    void eachProfileIsAThreadAndEachUnitAnEvent() throws IOException {
        Profile profile = Imports.open(folder, file(SAMPLED + "," + evented("O0@0,O1@2,C1@5,C0@9,O0@15,C0@16")));
        assertThat(Imports.rows(profile))
                .containsExactly(
                        "<one> a;b 1500000", "<one> a 2000000", "<one> [unknown] 4000000", "<two> a 7", "<two> a;b 3");
        assertThat(profile.events()).extracting(Event::kind).containsExactly(Event.Kind.SUMMED_TIME, Event.Kind.FOLDED);
        assertThat(profile.threads().get(1).tid()).isEqualTo(12);
        assertThat(profile.stacks().frame(profile.samples().stack(0)).line()).isEqualTo(7);
    }

    @Test
    void framesLeftOpenCountToTheEnd() throws IOException {
        Profile profile = Imports.open(folder, file(evented("O0@5")));
        assertThat(Imports.rows(profile)).containsExactly("<two> a 15");
        assertThat(Imports.notes(profile)).contains("never closed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"O0@0,O1@1,C0@2,C1@3", "O0@4,C0@2", "C0@1", "O7@0,C7@1"})
    void eventsThatContradictEachOtherAreRefused(String events) {
        assertThatThrownBy(() -> Imports.open(folder, file(evented(events))))
                .hasMessageContaining("speedscope profile that is damaged");
    }

    @Test
    void changedBytesGiveAProfileOrAMessage() throws IOException {
        Imports.survivesChanges(
                new SpeedscopeImporter(),
                folder,
                file(SAMPLED + "," + evented("O0@0,C0@9")).getBytes(UTF_8));
    }

    @FuzzTest
    void anyBytesGiveAProfileOrAMessage(byte[] bytes) throws IOException {
        Imports.survives(new SpeedscopeImporter(), folder, bytes);
    }
}
