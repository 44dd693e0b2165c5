package offbox.perfdata;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.testing.Imports;
import offbox.testing.Words;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OldMagicTest {
    /** The header of the first perfs is 72 bytes, and their events have 64. The magic reads alike in both byte orders. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatStartsWithPerffileOpens(boolean bigEndian, @TempDir Path folder) throws IOException {
        ByteOrder order = bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        Words records = new Words(order);
        records.u32(3).u16(0, 24).u32(7, 7).name("old");
        records.u32(1).u16(2, 56).u32(7, 7).u64(0x1000, 0x1000, 0).name("/bin/old");
        records.u32(9).u16(2, 32).u64(0x1010).u32(7, 7).u64(500);
        Words file = new Words(order).bytes("PERFFILE".getBytes(US_ASCII));
        file.u64(72, 80, 72, 80, 152, records.size(), 0, 0);
        // Cycles, with the address, the thread and the period; and no ids.
        file.u32(0, 0).u64(0, 1000, 0x103, 0, 0, 0, 0).u64(0, 0);

        Profile profile = Imports.open(folder, file.bytes(records.toBytes()).toBytes());

        assertThat(profile.events()).extracting(Event::name).containsExactly("cycles");
        assertThat(Imports.rows(profile)).containsExactly("<old> old+0x10 500");
    }
}
