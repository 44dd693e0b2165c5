package offbox.perfdata;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import offbox.bytes.Bytes;
import offbox.testing.Checkout;
import org.junit.jupiter.api.Test;

class RecorderNotesTest {
    private static final RecorderNotes NOTES = new RecorderNotes(
            5,
            9,
            List.of(new RecorderNotes.OpenDescriptor(7, 3, "/größe\n.log")),
            Map.of("offbox_7:Shop_sell", "Shop::sell"));

    @Test
    void theyAreFoundBehindARecordingWhichStillReads() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Files.copy(Checkout.example("before.data"), file);
        assertThat(RecorderNotes.in(Bytes.of(file.toByteArray()))).isEqualTo(RecorderNotes.NONE);

        file.write(NOTES.toBytes());

        assertThat(RecorderNotes.in(Bytes.of(file.toByteArray()))).isEqualTo(NOTES);
        assertThat(new PerfData(Bytes.of(file.toByteArray())).features().damagedCount())
                .isZero();
    }

    @Test
    void notesThatLostTheirStartAreNone() throws IOException {
        byte[] whole = NOTES.toBytes();
        for (int cut = 1; cut <= whole.length; cut++) {
            assertThat(RecorderNotes.in(Bytes.of(Arrays.copyOfRange(whole, cut, whole.length))))
                    .isEqualTo(RecorderNotes.NONE);
        }
    }
}
