package offbox.cli.symbols;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;

/** Writes a pipe-form recording of what no test can make happen: other kernels, modules, BPF, reused JIT addresses. */
final class Staged {
    static final int PID = 4321;

    private static final int KERNEL_MODE = 1;
    private static final int USER_MODE = 2;
    private static final int HAS_BUILD_ID = 0x4000;
    private static final int IP_TID_TIME = 7;
    private static final long SAMPLE_ID_ALL = 1L << 18;

    private final ByteBuffer out = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private long time = 1000;
    private int start;

    Staged() {
        out.put("PERFILE2".getBytes(UTF_8)).putLong(16);
        begin(64, 0).putInt(1).putInt(64).putLong(0).putLong(1).putLong(IP_TID_TIME);
        out.putLong(0).putLong(SAMPLE_ID_ALL).putLong(0).putLong(0).putLong(1);
        end();
        feature(3, "far-away");
        feature(4, "6.1.0-far");
        feature(6, "x86_64");
        begin(3, 0).putInt(PID).putInt(PID);
        text("app");
        endSideRecord(PID);
    }

    Staged at(long nanos) {
        time = nanos;
        return this;
    }

    /** @param buildId "" for none */
    Staged kernel(long start, long length, String buildId) {
        return map(-1, "[kernel.kallsyms]_text", start, length, start, buildId);
    }

    Staged module(String path, long start, String buildId) {
        return map(-1, path, start, 0x4000, 0, buildId);
    }

    Staged map(int pid, String path, long start, long length, long offset, String buildId) {
        byte[] id = HexFormat.of().parseHex(buildId);
        begin(10, (pid < 0 ? KERNEL_MODE : USER_MODE) | (id.length > 0 ? HAS_BUILD_ID : 0));
        out.putInt(pid).putInt(pid).putLong(start).putLong(length).putLong(offset);
        out.putInt(id.length).put(Arrays.copyOf(id, 20)).putInt(5).putInt(2);
        text(path);
        return endSideRecord(pid);
    }

    Staged bpf(String name, long start, int length) {
        begin(17, 0).putLong(start).putInt(length).putShort((short) 1).putShort((short) 0);
        text(name);
        return endSideRecord(-1);
    }

    Staged sample(long address) {
        begin(9, address < 0 ? KERNEL_MODE : USER_MODE).putLong(address);
        return endSideRecord(PID);
    }

    void writeTo(Path file) throws IOException {
        Files.write(file, Arrays.copyOf(out.array(), out.position()));
    }

    private void feature(int number, String value) {
        begin(80, 0).putLong(number).putInt((value.length() + 8) & -8);
        text(value);
        end();
    }

    private void text(String ascii) {
        out.put(Arrays.copyOf(ascii.getBytes(UTF_8), (ascii.length() + 8) & -8));
    }

    private ByteBuffer begin(int type, int misc) {
        start = out.position();
        return out.putInt(type).putShort((short) misc).putShort((short) 0);
    }

    private Staged endSideRecord(int pid) {
        out.putInt(pid).putInt(pid).putLong(time++);
        end();
        return this;
    }

    private void end() {
        out.putShort(start + 6, (short) (out.position() - start));
    }
}
