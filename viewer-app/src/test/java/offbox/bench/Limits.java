package offbox.bench;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CancellationException;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadListener;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.testing.Checkout;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** Start-up, compression, archives, cores and extreme recordings, in the folder that tools/benchmark has filled. */
public final class Limits {
    private static final String OFFBOX = Contest.launcher();
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final String SMALL_HEAP = "OFFBOX_JAVA_OPTS=-Xmx1g";

    private static final String TINY_HEAP = "OFFBOX_JAVA_OPTS=-Xmx192m";

    private final Path folder;

    private Limits(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Limits limits = new Limits(Path.of(arguments[0]));
        limits.firstPictureAndCancel();
        limits.startUp();
        limits.compression();
        limits.archive();
        limits.scale();
        limits.extremes();
        limits.manySamples();
    }

    /** The start of a JVM that does nothing. */
    public static final class Bare {
        private Bare() {}

        public static void main(String[] arguments) {}
    }

    /** Only decodes a bzip2 file, with the library that {@code Bzip2Stream} stands in for. */
    public static final class LibraryBzip2 {
        private LibraryBzip2() {}

        public static void main(String[] arguments) throws IOException {
            try (InputStream in = new BZip2CompressorInputStream(
                    new BufferedInputStream(Files.newInputStream(Path.of(arguments[0]))))) {
                in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    private void startUp() throws IOException, InterruptedException {

        String classes =
                Bare.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        print(new Contest()
                .enter("bare JVM", JAVA, "-cp", classes, Bare.class.getName())
                .enter("offbox info", OFFBOX, "info", "--format", "text", Checkout.example("before.data"))
                // PlainArguments leaves this spelling to picocli.
                .enter("the same by picocli", OFFBOX, "info", "--format=text", Checkout.example("before.data"))
                .run(15));
    }

    private void compression() throws IOException, InterruptedException {
        PlainTwin.write(folder.resolve("packed.data"), folder.resolve("unpacked.data"), folder.resolve("packed.zst"));
        print(new Contest()
                .enter("plain twin", OFFBOX, "fold", folder.resolve("unpacked.data"))
                .enter("made with -z", OFFBOX, "fold", folder.resolve("packed.data"))
                .enter("zstd -d", "zstd", "-dc", folder.resolve("packed.zst"))
                .run(5));
    }

    private void archive() throws IOException, InterruptedException {
        Path recording = folder.resolve("archived.data");
        print(new Contest()
                .enter("tar xjf", "tar", "-C", Contest.SCRATCH, "-xjf", recording + ".tar.bz2")
                .enter(
                        "Commons Compress",
                        JAVA,
                        "-cp",
                        System.getProperty("java.class.path"),
                        LibraryBzip2.class.getName(),
                        recording + ".tar.bz2")
                .enter("first open", OFFBOX, "fold", recording)
                .enter("second open", "env", "OFFBOX_CACHE=" + folder.resolve("cache"), OFFBOX, "fold", recording)
                .enter("tiny archive", OFFBOX, "fold", Checkout.example("before.data"))
                .run(3));
    }

    private void scale() throws IOException, InterruptedException {
        Path small = folder.resolve("tiles.data");
        Path huge = folder.resolve("huge.data");
        print(new Contest()
                .enter(sizeOf(small), "env", SMALL_HEAP, OFFBOX, "fold", small)
                .enter(sizeOf(huge), "env", SMALL_HEAP, OFFBOX, "fold", huge)
                .enter(sizeOf(huge) + ", one core", "taskset", "-c", "0", "env", SMALL_HEAP, OFFBOX, "fold", huge)
                .run(3));
        long before = heapInUse();
        Profile profile = ProfileLoader.load(huge, LoadOptions.DEFAULT, Progress.NONE);
        long kept = heapInUse() - before;
        System.out.printf(
                "%,d samples keep %d bytes each%n%n",
                profile.samples().size(), kept / profile.samples().size());
    }

    private void extremes() throws IOException, InterruptedException {

        Path processes = StressRecordings.write(folder.resolve("processes.data"), 20_000, 200_000);
        print(new Contest()
                .enter("20,000 processes", "env", SMALL_HEAP, OFFBOX, "fold", processes)
                .enter(
                        "2,000 deep, " + sizeOf(folder.resolve("deep.data")),
                        "env",
                        SMALL_HEAP,
                        OFFBOX,
                        "fold",
                        folder.resolve("deep.data"))
                .run(2));
    }

    private void manySamples() throws IOException, InterruptedException {
        Path many = StressRecordings.write(folder.resolve("samples-2m.data"), 1, 2_000_000);
        Path tenTimes = StressRecordings.write(folder.resolve("samples-20m.data"), 1, 20_000_000);
        print(new Contest()
                .enter("2 million samples", "env", "OFFBOX_JAVA_OPTS=-Xmx2g", OFFBOX, "fold", many)
                .enter("20 million samples", "env", "OFFBOX_JAVA_OPTS=-Xmx2g", OFFBOX, "fold", tenTimes)
                .run(2));
        Path maze = folder.resolve("maze.data");
        print(new Contest()
                .enter("report on maze", OFFBOX, "report", "--no-children", maze)
                .enter("perf report", "perf", "report", "--force", "--stdio", "--no-children", "-g", "none", "-i", maze)
                .enter("report, 192 MB", "env", TINY_HEAP, OFFBOX, "report", maze)
                .enter(
                        "syscalls, 192 MB",
                        "env",
                        TINY_HEAP,
                        OFFBOX,
                        "syscalls",
                        "--summary",
                        folder.resolve("calls.data"))
                .run(3));
    }

    /** What the window's loader sees. It cancels as soon as it has something to draw. */
    private void firstPictureAndCancel() {
        long start = System.nanoTime();
        Impatient listener = new Impatient();
        try {
            ProfileLoader.load(folder.resolve("huge.data"), LoadOptions.DEFAULT, listener);
            System.out.println("the load ended before any partial profile");
        } catch (CancellationException e) {
            System.out.printf(
                    "first partial profile after %.2f s, cancelled within %.3f s%n%n",
                    (listener.shownAt - start) / 1e9, (System.nanoTime() - listener.shownAt) / 1e9);
        }
    }

    private static final class Impatient implements LoadListener {
        private volatile long shownAt;

        @Override
        public void header(RecordingInfo info) {}

        @Override
        public void partial(Profile profile) {
            shownAt = System.nanoTime();
        }

        @Override
        public void report(String stage, double fraction) {}

        @Override
        public boolean isCancelled() {
            return shownAt != 0;
        }
    }

    private static long heapInUse() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static String sizeOf(Path file) throws IOException {
        return "%.1f GB".formatted(Files.size(file) / 1e9);
    }

    private static void print(Map<String, Double> seconds) {
        double first = seconds.values().iterator().next();
        seconds.forEach((name, time) -> System.out.printf("%-22s %7.3f s %6.2f x%n", name, time, time / first));
        System.out.println();
    }
}
