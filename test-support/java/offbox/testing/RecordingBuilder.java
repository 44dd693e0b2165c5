package offbox.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes a perf.data record by record, for what no recording at hand shows. Event n has the id n + 1. */
public final class RecordingBuilder {
    /** IDENTIFIER, IP, TID, TIME, PERIOD and CALLCHAIN: what {@link #sample} writes. */
    public static final long USUAL_FIELDS = 1 << 16 | 0x127;

    public static final long KERNEL = -128;
    public static final long USER = -512;
    public static final int SAMPLE = 9;
    public static final int IN_KERNEL = 1;
    public static final int IN_USER = 2;

    private static final long MAGIC = 0x32454c4946524550L;
    private static final int HEADER_SIZE = 104;
    private static final int ATTR_SIZE = 128;
    private static final int SAMPLE_ID_ALL = 18;
    private static final int HOSTNAME = 3;
    private static final int ARCH = 6;

    private final ByteOrder order;
    private final String arch;
    private final List<byte[]> attrs = new ArrayList<>();
    private Words records;

    public RecordingBuilder(ByteOrder order, String arch) {
        this.order = order;
        this.arch = arch;
        this.records = words();
    }

    /** A little-endian x86-64 recording of cpu-clock with the usual fields. */
    public static RecordingBuilder usual() {
        return new RecordingBuilder(ByteOrder.LITTLE_ENDIAN, "x86_64").event(0, USUAL_FIELDS, 0, 0);
    }

    public Words words() {
        return new Words(order);
    }

    /** A software event: 0 is cpu-clock, 2 page-faults. With registers, it samples sp and ip of x86. */
    public RecordingBuilder event(int config, long fields, long readFormat, long branchType) {
        long flags = 1L << (order == ByteOrder.BIG_ENDIAN ? 63 - SAMPLE_ID_ALL : SAMPLE_ID_ALL);
        Words attr = words().u32(1, ATTR_SIZE)
                .u64(config, 1, fields, readFormat, flags, 0, 0, 0, branchType, 0x180)
                .u32(64);
        attrs.add(attr.bytes(new byte[ATTR_SIZE - attr.size()]).toBytes());
        return this;
    }

    public RecordingBuilder record(int type, int misc, Words body) {
        records.u32(type).u16(misc, 8 + body.size()).bytes(body.toBytes());
        return this;
    }

    /** A record of the kernel's that is no sample, and so ends with whose it is and when. */
    public RecordingBuilder sideRecord(int type, int misc, int pid, long time, Words body) {
        return record(type, misc, body.u32(pid, pid).u64(time, 1));
    }

    public RecordingBuilder mmap(int pid, long time, long start, long length, String path) {
        return sideRecord(
                1,
                IN_USER,
                pid,
                time,
                words().u32(pid, pid).u64(start, length, 0).name(path));
    }

    public RecordingBuilder kernel(long start, long length) {
        return sideRecord(
                1,
                IN_KERNEL,
                -1,
                0,
                words().u32(-1, 0).u64(start, length, start).name("[kernel.kallsyms]_text"));
    }

    public RecordingBuilder comm(int pid, long time, String name, boolean exec) {
        return sideRecord(3, exec ? 0x2000 : 0, pid, time, words().u32(pid, pid).name(name));
    }

    public RecordingBuilder fork(int parent, int child, long time) {
        return sideRecord(
                7, 0, child, time, words().u32(child, parent, child, parent).u64(time));
    }

    /** A sample of the first event with period 1, whose chain starts with {@link #KERNEL} or {@link #USER}. */
    public RecordingBuilder sample(int pid, long time, long... chain) {
        return record(
                SAMPLE,
                chain[0] == KERNEL ? IN_KERNEL : IN_USER,
                sampleStart(pid, time, chain[1]).u64(chain.length).u64(chain));
    }

    /** The usual fields up to the period. */
    public Words sampleStart(int pid, long time, long ip) {
        return words().u64(1, ip).u32(pid, pid).u64(time, 1);
    }

    /** Hands over the records so far, and starts again with none. */
    public byte[] takeRecords() {
        byte[] taken = records.toBytes();
        records = words();
        return taken;
    }

    public byte[] asPipe() {
        byte[] body = takeRecords();
        for (int event = 0; event < attrs.size(); event++) {
            record(64, 0, words().bytes(attrs.get(event)).u64(event + 1));
        }
        record(80, 0, words().u64(ARCH).bytes(text(arch)));
        return words().u64(MAGIC, 16).bytes(takeRecords()).bytes(body).toBytes();
    }

    public byte[] asFile() {
        long start = header(0).length;
        return words().bytes(header(records.size()))
                .bytes(records.toBytes())
                .bytes(features(start + records.size()))
                .toBytes();
    }

    public byte[] header(long recordsSize) {
        long attrsStart = HEADER_SIZE + 8L * attrs.size();
        long attrsSize = (ATTR_SIZE + 16L) * attrs.size();
        Words header = words().u64(MAGIC, HEADER_SIZE, ATTR_SIZE + 16, attrsStart, attrsSize);
        header.u64(attrsStart + attrsSize, recordsSize, 0, 0, 1 << HOSTNAME | 1 << ARCH, 0, 0, 0);
        for (int event = 0; event < attrs.size(); event++) {
            header.u64(event + 1);
        }
        for (int event = 0; event < attrs.size(); event++) {
            header.bytes(attrs.get(event)).u64(HEADER_SIZE + 8L * event, 8);
        }
        return header.toBytes();
    }

    /** The feature table and its sections, for records that end at {@code start}. */
    public byte[] features(long start) {
        byte[] host = text("target");
        byte[] machine = text(arch);
        return words().u64(start + 32, host.length, start + 32 + host.length, machine.length)
                .bytes(host)
                .bytes(machine)
                .toBytes();
    }

    private byte[] text(String text) {
        byte[] padded = words().name(text).toBytes();
        return words().u32(padded.length).bytes(padded).toBytes();
    }

    public static Path write(Path folder, byte[] recording) {
        try {
            return Files.write(folder.resolve("perf.data"), recording);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
