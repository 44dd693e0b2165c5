package offbox.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes recordings of hardware counters, which virtual machines cannot make. They are of one process, whose functions
 * are named by a map file beside the recording. Each sample comes a millisecond after the last.
 */
public final class CounterRecording {
    public static final int PID = 4242;
    public static final long SECOND = 1_000_000_000;

    // The types of events.
    public static final int HARDWARE = 0;
    public static final int SOFTWARE = 1;
    public static final int RAW = 4;

    // The flags of events.
    public static final long USER_ONLY = 1 << 5;
    public static final long BY_FREQUENCY = 1 << 10;

    // The fields that perf mem adds.
    public static final long WEIGHT = 1 << 14;
    public static final long WEIGHT_STRUCT = 1 << 24;

    private static final long ADDRESS = 1 << 3;
    private static final long CPU = 1 << 7;
    private static final long DATA_SOURCE = 1 << 15;
    private static final long SAMPLE_ID_ALL = 1 << 18;
    private static final long CODE = 0x10000;
    private static final int FUNCTION_SIZE = 0x100;

    private final RecordingBuilder records = new RecordingBuilder(ByteOrder.LITTLE_ENDIAN, "x86_64");
    private final List<Long> fields = new ArrayList<>();
    private final List<String> functions = new ArrayList<>();
    private long time = SECOND;
    private int cpu;

    /** With events that are known by their names alone, each sampled 1,000 times a second. */
    public static CounterRecording of(String... events) {
        CounterRecording recording = new CounterRecording();
        for (String name : events) {
            recording.event(name, name.startsWith("cpu-clock") ? SOFTWARE : HARDWARE, 0, BY_FREQUENCY, 0);
        }
        return recording;
    }

    /** The weight is {@link #WEIGHT} or {@link #WEIGHT_STRUCT} if its samples are memory accesses, else 0. */
    public CounterRecording event(@Nullable String name, int type, long config, long flags, long weight) {
        fields.add(RecordingBuilder.USUAL_FIELDS | CPU | (weight == 0 ? 0 : weight | ADDRESS | DATA_SOURCE));
        int id = fields.size();
        Words attr = words().u32(type, 64).u64(config, 1000, fields.get(id - 1), 0, flags | SAMPLE_ID_ALL, 0, 0);
        records.record(64, 0, attr.u64(id));
        if (name != null) {
            records.record(78, 0, words().u64(2, id).name(name));
        }
        if (id == 1) {
            side(3, 0, 0, words().u32(PID, PID).name("app"));
            side(1, 2, 0, words().u32(PID, PID).u64(CODE, CODE, 0).name("//anon"));
        }
        return this;
    }

    public Words words() {
        return records.words();
    }

    /** A record of the kernel's that is no sample. */
    public CounterRecording side(int type, int misc, long when, Words body) {
        records.record(type, misc, body.u32(PID, PID).u64(when).u32(cpu, 0).u64(1));
        return this;
    }

    /** The process leaves its CPU, and returns after a while. */
    public CounterRecording sleep(long nanos) {
        side(14, 0x2000, ++time, words());
        time += nanos;
        return side(14, 0, time, words());
    }

    /** A section of the header that is a count, and then that many times as many texts as {@code perEntry}. */
    public CounterRecording texts(int feature, int perEntry, String... texts) {
        Words section = words().u64(feature).u32(texts.length / perEntry);
        for (String text : texts) {
            byte[] padded = words().name(text).toBytes();
            section.u32(padded.length).bytes(padded);
        }
        records.record(80, 0, section);
        return this;
    }

    public CounterRecording commandLine(String line) {
        return texts(11, 1, line.split(" ", -1));
    }

    public CounterRecording onCpu(int number) {
        cpu = number;
        return this;
    }

    /** The stack is written as "main;parse". */
    public CounterRecording samples(int count, int event, long period, String stack) {
        long[] chain = chainOf(stack);
        for (int made = 0; made < count; made++) {
            sample(event, RecordingBuilder.IN_USER, period, chain[1], chain);
        }
        return this;
    }

    /** The mode is 1 in the kernel, 2 in a program, 3 in a hypervisor, and 4 and 5 in a guest. */
    public CounterRecording sample(int event, int mode, long period, long ip, long... chain) {
        records.record(RecordingBuilder.SAMPLE, mode, rest(start(event, ip), period, chain));
        return this;
    }

    public CounterRecording access(int event, String stack, long address, long weight, long source) {
        long[] chain = chainOf(stack);
        Words sample = rest(start(event, chain[1]).u64(address), 100, chain).u64(weight, source);
        records.record(RecordingBuilder.SAMPLE, RecordingBuilder.IN_USER, sample);
        return this;
    }

    private Words start(int event, long ip) {
        time += 1_000_000;
        return words().u64(event + 1, ip).u32(PID, PID).u64(time);
    }

    private Words rest(Words start, long period, long[] chain) {
        return start.u32(cpu, 0).u64(period, chain.length).u64(chain);
    }

    /** The user marker, and then the frames from the leaf on. */
    public long[] chainOf(String stack) {
        String[] names = stack.split(";", -1);
        long[] chain = new long[names.length + 1];
        chain[0] = RecordingBuilder.USER;
        for (int depth = 0; depth < names.length; depth++) {
            if (!functions.contains(names[depth])) {
                functions.add(names[depth]);
            }
            chain[names.length - depth] = CODE + (long) FUNCTION_SIZE * functions.indexOf(names[depth]) + 16;
        }
        return chain;
    }

    /** Into a folder of its own, which it makes. */
    public Path write(Path folder) {
        StringBuilder map = new StringBuilder();
        for (int index = 0; index < functions.size(); index++) {
            map.append(
                    "%x %x %s\n".formatted(CODE + (long) FUNCTION_SIZE * index, FUNCTION_SIZE, functions.get(index)));
        }
        try {
            Files.writeString(Files.createDirectories(folder).resolve("perf-" + PID + ".map"), map, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return RecordingBuilder.write(folder, records.asPipe());
    }
}
