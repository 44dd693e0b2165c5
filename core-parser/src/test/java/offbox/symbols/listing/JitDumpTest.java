package offbox.symbols.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.dwarf.info.SourceFrame;
import offbox.testing.Damage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

class JitDumpTest {
    private static final long FIRST_PLACE = 0x1000;
    private static final long SECOND_PLACE = 0x2000;
    private static final int FIRST_ENTRY = 72;

    /** At time 10 "price" is loaded with two lines; at 20 it moves; at 30 "tax" takes its first place. */
    private static byte[] dump(ByteOrder order, long flags) {
        ByteBuffer out = ByteBuffer.allocate(400).order(order);
        out.putInt(0x4A695444)
                .putInt(1)
                .putInt(40)
                .putInt(62)
                .putInt(0)
                .putInt(7)
                .putLong(0)
                .putLong(flags);
        out.putInt(2).putInt(32 + 24 + 18).putLong(10).putLong(FIRST_PLACE).putLong(2);
        out.putLong(FIRST_PLACE).putInt(4).putInt(0).put("shop.js\0".getBytes(UTF_8));
        out.putLong(FIRST_PLACE + 8).putInt(5).putInt(0).put(new byte[] {-1, 0});
        load(out, 10, 1, "price");
        out.putInt(1).putInt(64).putLong(20).putLong(7).putLong(SECOND_PLACE).putLong(FIRST_PLACE);
        out.putLong(SECOND_PLACE).putLong(16).putLong(1);
        load(out, 30, 2, "tax");
        return Arrays.copyOf(out.array(), out.position());
    }

    private static void load(ByteBuffer out, long time, long index, String name) {
        out.putInt(0).putInt(56 + name.length() + 1 + 16).putLong(time).putLong(7);
        out.putLong(FIRST_PLACE).putLong(FIRST_PLACE).putLong(16).putLong(index);
        out.put(name.getBytes(UTF_8)).put(new byte[17]);
    }

    /** As text: Java 17 breaks a record with annotated parts that JUnit has loaded before Jazzer instruments it. */
    private static String frame(JitDump dump, long address, long time) {
        SourceFrame frame = dump.frame(dump.rowAt(address, time), address, true);
        return frame.name() + (frame.file() == null ? "" : " " + frame.file() + ":" + frame.line());
    }

    static List<byte[]> seeds() {
        return List.of(dump(ByteOrder.LITTLE_ENDIAN, 0), dump(ByteOrder.BIG_ENDIAN, 0));
    }

    @Test
    void loadsMovesAndLinesAreFollowedInEitherByteOrder() {
        for (byte[] file : seeds()) {
            JitDump dump = JitDump.parse(Bytes.of(file));

            assertThat(frame(dump, FIRST_PLACE + 7, 15)).isEqualTo("price shop.js:4");
            assertThat(frame(dump, SECOND_PLACE + 8, 25)).isEqualTo("price shop.js:5");
            assertThat(frame(dump, FIRST_PLACE, 35)).isEqualTo("tax");
            assertThat(dump.rowAt(FIRST_PLACE + 16, 35)).isEqualTo(JitCode.NONE);
        }
    }

    @Test
    void theLinesOfV8LieBehindAnElfHeader() {
        ByteBuffer file = ByteBuffer.wrap(seeds().get(1)).putInt(16, 0xdeadbeef);
        file.putLong(FIRST_ENTRY, FIRST_PLACE + 64).putLong(FIRST_ENTRY + 24, FIRST_PLACE + 64 + 8);
        JitDump dump = JitDump.parse(Bytes.of(file.array()));

        assertThat(frame(dump, FIRST_PLACE + 7, 15)).isEqualTo("price shop.js:4");
        assertThat(frame(dump, FIRST_PLACE + 8, 15)).isEqualTo("price shop.js:5");
    }

    @Test
    void aFileNameThatIsNoTextGivesNoLine() {
        byte[] file = seeds().get(0);
        file[FIRST_ENTRY + 17] = 1;

        assertThat(frame(JitDump.parse(Bytes.of(file)), FIRST_PLACE, 15)).isEqualTo("price");
    }

    @Test
    void timesInCyclesAreNotHeldAgainstSamples() {
        JitDump dump = JitDump.parse(Bytes.of(dump(ByteOrder.LITTLE_ENDIAN, 1)));

        assertThat(frame(dump, FIRST_PLACE, 15)).isEqualTo("tax");
    }

    @Test
    void aCutRecordCostsOnlyItself() {
        byte[] file = seeds().get(0);

        JitDump dump = JitDump.parse(Bytes.of(Arrays.copyOf(file, file.length - 1)));

        assertThat(frame(dump, FIRST_PLACE, 35)).isEqualTo("price shop.js:4");
    }

    @Test
    void changedOrCutFilesNeverThrow() {
        seeds().forEach(file -> Damage.copies(file, 3000).forEach(this::anyDumpIsReadUpToItsDamage));
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anyDumpIsReadUpToItsDamage(byte[] file) {
        if (!JitDump.isJitDump(Bytes.of(file))) {
            return;
        }
        JitDump dump = JitDump.parse(Bytes.of(file));
        for (int row = 0; row < dump.size(); row++) {
            long last = dump.start(row) + dump.symbol(row).size() - 1;
            assertThat(frame(dump, last, 15)).doesNotContain("\0");
        }
    }
}
