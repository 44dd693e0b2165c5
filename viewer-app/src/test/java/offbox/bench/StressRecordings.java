package offbox.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import offbox.testing.RecordingBuilder;

/** Generates frame-pointer recordings of sizes that would take long to record. */
final class StressRecordings {
    private static final int STACKS = 100_000;
    private static final int DEPTH = 16;
    private static final int LIBRARIES = 10;
    private static final int LIBRARY_SIZE = 0x100000;

    private StressRecordings() {}

    /** Each process is forked, execs, maps ten libraries at addresses of its own, and then takes its share of the samples. */
    static Path write(Path file, int processes, int samples) throws IOException {
        if (Files.exists(file)) {
            return file;
        }
        RecordingBuilder recording = RecordingBuilder.usual();
        Random random = new Random(1);
        long time = 1;
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(recording.asPipe());
            for (int pid = 2; pid < 2 + processes; pid++) {
                long base = (long) pid << 28;
                recording.fork(1, pid, time++).comm(pid, time++, "job-" + pid % 100, true);
                for (int library = 0; library < LIBRARIES; library++) {
                    recording.mmap(
                            pid, time++, base + (long) library * LIBRARY_SIZE, LIBRARY_SIZE, "/lib/lib" + library);
                }
                for (int sample = 0; sample < samples / processes; sample++) {
                    out.write(recording
                            .sample(pid, time += 1000, chain(base, random.nextInt(STACKS)))
                            .takeRecords());
                }
            }
        }
        return file;
    }

    /** Stacks with near numbers share their callers. */
    private static long[] chain(long base, int stack) {
        long[] chain = new long[1 + DEPTH];
        chain[0] = RecordingBuilder.USER;
        for (int depth = 0; depth < DEPTH; depth++) {
            chain[1 + depth] = base + 16 + ((stack >> depth) * 31L + depth * 977L) % 20_000 * 512;
        }
        return chain;
    }
}
