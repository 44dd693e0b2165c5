package offbox.cli.symbols;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import offbox.testing.RecordingBuilder;

/** Stages, in order of time, what no test can make happen: other kernels, modules, BPF, a JIT's chosen addresses. */
final class Staged {
    static final int PID = 4321;

    private static final int MMAP2 = 10;
    private static final int KSYMBOL = 17;
    private static final int FEATURE = 80;
    private static final int KERNEL_RELEASE = 4;
    private static final int HAS_BUILD_ID = 0x4000;

    private final RecordingBuilder out = RecordingBuilder.usual();
    private long time = 1;

    Staged() {
        out.record(FEATURE, 0, out.words().u64(KERNEL_RELEASE).u32(16).name("6.1.0-far"));
        out.comm(PID, time++, "app", false);
    }

    /** A build id of "" is none. */
    Staged kernel(long start, long length, String buildId) {
        return map(-1, "[kernel.kallsyms]_text", start, length, start, buildId);
    }

    Staged module(String path, long start, String buildId) {
        return map(-1, path, start, 0x4000, 0, buildId);
    }

    Staged map(int pid, String path, long start, long length, long offset, String buildId) {
        byte[] id = HexFormat.of().parseHex(buildId);
        int mode = pid < 0 ? RecordingBuilder.IN_KERNEL : RecordingBuilder.IN_USER;
        var body = out.words()
                .u32(pid, pid)
                .u64(start, length, offset)
                .u32(id.length)
                .bytes(Arrays.copyOf(id, 20));
        out.sideRecord(
                MMAP2,
                mode | (id.length > 0 ? HAS_BUILD_ID : 0),
                pid,
                time++,
                body.u32(5, 2).name(path));
        return this;
    }

    Staged bpf(String name, long start, int length) {
        out.sideRecord(
                KSYMBOL,
                0,
                -1,
                time++,
                out.words().u64(start).u32(length).u16(1, 0).name(name));
        return this;
    }

    Staged sample(long address) {
        out.sample(PID, time++, address < 0 ? RecordingBuilder.KERNEL : RecordingBuilder.USER, address);
        return this;
    }

    void writeTo(Path file) throws IOException {
        Files.write(file, out.asPipe());
    }
}
