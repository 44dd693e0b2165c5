package offbox.perfdata.tracing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.perfdata.tracing.TracepointFormat.Value;
import offbox.perfdata.tracing.TracingData.Tracepoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

class TracingDataTest {
    private static final String FORMAT = """
            name: request
            ID: 7
            format:
            \tfield:int common_pid;\toffset:0;\tsize:4;\tsigned:1;

            \tfield:short error;\toffset:4;\tsize:2;\tsigned:1;
            \tfield:u8 state;\toffset:6;\tsize:1;\tsigned:0;
            \tfield:u8 op;\toffset:7;\tsize:1;\tsigned:0;
            \tfield:const void * page;\toffset:8;\tsize:4;\tsigned:0;
            \tfield:char comm[TASK_COMM_LEN];\toffset:12;\tsize:4;\tsigned:1;
            \tfield:__u8 saddr[4];\toffset:16;\tsize:4;\tsigned:0;
            \tfield:__data_loc char[] path;\toffset:20;\tsize:4;\tsigned:1;
            \tfield:__rel_loc char[] user;\toffset:24;\tsize:4;\tsigned:1;

            print fmt: "%s %s", __print_flags(REC->state & (8-1), "|", { 0x1, "S" }, { 2UL, "D" }), \
            __print_symbolic(REC->op, { 0, "READ" }, { 1, "WRITE" })
            """;

    @Test
    void tracepointsAreFoundByTheirIdInEitherByteOrder() {
        for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
            TracingData data = TracingData.parse(Bytes.of(tracingData(order)));
            assertThat(data.find(7)).isEqualTo(new Tracepoint("disk:request", FORMAT));
            assertThat(data.find(8)).isNull();
        }
    }

    @Test
    void fieldsAreDecodedByTheirDeclaredLayout() {
        assertThat(TracepointFormat.parse(FORMAT).decode(payload()))
                .containsExactly(
                        new Value("error", "-5", true),
                        new Value("state", "3 (S|D)", false),
                        new Value("op", "1 (WRITE)", false),
                        new Value("page", "0xc0001000", false),
                        new Value("comm", "sh", false),
                        new Value("saddr", "[10, 0, 0, 200]", false),
                        new Value("path", "/a", false),
                        new Value("user", "me", false));
    }

    @Test
    void aShortPayloadGivesOnlyTheFieldsThatItHolds() {
        assertThat(TracepointFormat.parse(FORMAT).decode(payload().slice(0, 7)))
                .extracting(Value::name)
                .containsExactly("error", "state");
    }

    @Test
    void aTableThatNeedsTheKernelsEnumsNamesNothing() {
        TracepointFormat format = TracepointFormat.parse(FORMAT.replace("{ 0, ", "{ OP_READ, "));
        assertThat(format.decode(payload())).contains(new Value("op", "1", true));
    }

    @Test
    void cutDataIsRefusedAndChangedDataNeverCrashes() {
        byte[] whole = tracingData(ByteOrder.LITTLE_ENDIAN);
        for (int size = 0; size < whole.length; size++) {
            Bytes cut = Bytes.of(Arrays.copyOf(whole, size));
            assertThatThrownBy(() -> TracingData.parse(cut)).isInstanceOf(MalformedException.class);
        }
        Random random = new Random(5);
        for (int round = 0; round < 3000; round++) {
            byte[] changed = whole.clone();
            changed[random.nextInt(changed.length)] =
                    random.nextBoolean() ? whole[random.nextInt(whole.length)] : (byte) random.nextInt();
            anyBytesAreReadOrRefused(changed);
        }
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "1m")
    void anyBytesAreReadOrRefused(byte[] bytes) {
        TracepointFormat format = TracepointFormat.parse(new String(bytes, ISO_8859_1));
        assertThat(format.decode(Bytes.of(bytes)))
                .hasSizeLessThanOrEqualTo(format.fields().size());
        try {
            Tracepoint found = TracingData.parse(Bytes.of(bytes)).find(7);
            assertThat(found == null || found.format().contains("ID:")).isTrue();
        } catch (MalformedException refused) {
            assertThat(refused).message().isNotBlank();
        }
    }

    static Stream<byte[]> seeds() {
        return Stream.of(tracingData(ByteOrder.LITTLE_ENDIAN), tracingData(ByteOrder.BIG_ENDIAN));
    }

    private static Bytes payload() {
        ByteBuffer payload = ByteBuffer.allocate(34).order(ByteOrder.BIG_ENDIAN);
        payload.putInt(99).putShort((short) -5).put((byte) 3).put((byte) 1).putInt(0xc0001000);
        payload.put(text("sh\0x")).put(new byte[] {10, 0, 0, (byte) 200});
        payload.putInt(3 << 16 | 28).putInt(3 << 16 | 3).put(text("/a\0me\0"));
        return Bytes.of(payload.flip());
    }

    private static byte[] tracingData(ByteOrder order) {
        ByteBuffer data = ByteBuffer.allocate(2000).order(order);
        data.put(new byte[] {0x17, 0x08, 0x44}).put(text("tracing0.6\0"));
        data.put((byte) (order == ByteOrder.BIG_ENDIAN ? 1 : 0)).put((byte) 8).putInt(4096);
        data.put(text("header_page\0")).putLong(1).put(text("p"));
        data.put(text("header_event\0")).putLong(0);
        data.putInt(0).putInt(1).put(text("disk\0")).putInt(1);
        data.putLong(FORMAT.length()).put(text(FORMAT));
        return Arrays.copyOf(data.array(), data.position());
    }

    private static byte[] text(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
