package offbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.UnknownFieldSet;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.export.ExportFormat;
import offbox.export.FoldedWriter;
import offbox.export.Handover;
import offbox.profile.Profile;

/** Reading other tools' formats: how fast the text of perf script is read, and that a gigabyte of each fits a small heap. */
public final class Imported {
    private static final String OFFBOX = Contest.launcher();
    private static final long GIGABYTE = 1_000_000_000;
    private static final int TRIAL_SAMPLES = 100_000;
    private static final int PPROF_SAMPLES = 2;

    private Imported() {}

    @FunctionalInterface
    private interface Writer {
        void write(Profile profile, OutputStream out) throws IOException;
    }

    /** Takes a folder for its files, and then the recordings. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path file = Path.of(arguments[0], "imported");
        try {
            for (String recording : List.of(arguments).subList(1, arguments.length)) {
                race(Path.of(recording), file);
            }
            smallHeap("perf script", file, (profile, out) -> export(ExportFormat.PERF_SCRIPT, profile, out));
            smallHeap("perf script, no stacks", file, Imported::writeBareSamples);
            smallHeap("speedscope", file, (profile, out) -> export(ExportFormat.SPEEDSCOPE, profile, out));
            smallHeap("pprof", file, Imported::writePprof);
            smallHeap("folded", file, Imported::writeFolded);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private static void race(Path recording, Path text) throws IOException, InterruptedException {
        Map<String, Double> seconds = new Contest()
                .enter(
                        "perf",
                        "sh",
                        "-c",
                        "perf script --force --no-inline --header -F +pid,+ip,+sym,+dso -i \"$0\" >\"$1\"",
                        recording,
                        text)
                .enter("offbox", OFFBOX, "fold", text)
                .run(3);
        System.out.printf(
                "%-16s %,5d MB of text: printed in %.2f s, read in %.2f s, %.1f x%n",
                recording.getFileName(),
                Files.size(text) / 1_000_000,
                seconds.get("perf"),
                seconds.get("offbox"),
                seconds.get("perf") / seconds.get("offbox"));
    }

    /** A trial tells how many samples make a gigabyte. */
    private static void smallHeap(String format, Path file, Writer writer) throws IOException, InterruptedException {
        double samples = TRIAL_SAMPLES;
        write(file, writer, TRIAL_SAMPLES);
        while (Files.size(file) < GIGABYTE) {
            samples *= 1.02 * GIGABYTE / Files.size(file);
            write(file, writer, (int) samples);
        }
        read(format, file);
    }

    private static void write(Path file, Writer writer, int samples) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            writer.write(new SyntheticProfiles(100_000, 64).samples(samples), out);
        }
    }

    private static void read(String format, Path file) throws IOException, InterruptedException {
        double seconds = new Contest()
                .enter(format, "env", "OFFBOX_JAVA_OPTS=-Xmx512m", OFFBOX, "report", file)
                .run(1)
                .get(format);
        System.out.printf("%-24s %,5d MB under -Xmx512m: %.1f s%n", format, Files.size(file) / 1_000_000, seconds);
    }

    private static void writeBareSamples(Profile profile, OutputStream out) throws IOException {
        for (int row = 0; row < profile.samples().size(); row++) {
            int function = profile.samples().stack(row) % 5000;
            String line = "          worker %7d %5d.%06d:    1001001 cpu-clock: %16x f%d+0x10 (/opt/shop)\n"
                    .formatted(
                            1000 + profile.samples().thread(row),
                            row / 1_000_000,
                            row % 1_000_000,
                            0x401000 + function * 64,
                            function);
            out.write(line.getBytes(UTF_8));
        }
    }

    /** Its tables once, and its samples many times over. */
    private static void writePprof(Profile profile, OutputStream out) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        export(ExportFormat.PPROF, profile, packed);
        UnknownFieldSet whole =
                UnknownFieldSet.parseFrom(new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())));
        whole.writeTo(out);
        repeat(
                UnknownFieldSet.newBuilder()
                        .addField(PPROF_SAMPLES, whole.getField(PPROF_SAMPLES))
                        .build()
                        .toByteArray(),
                out);
    }

    private static void writeFolded(Profile profile, OutputStream out) throws IOException {
        ByteArrayOutputStream once = new ByteArrayOutputStream();
        FoldedWriter.write(analysis(profile), once);
        repeat(once.toByteArray(), out);
    }

    private static void repeat(byte[] bytes, OutputStream out) throws IOException {
        for (long size = 0; size < GIGABYTE; size += bytes.length) {
            out.write(bytes);
        }
    }

    private static void export(ExportFormat format, Profile profile, OutputStream out) throws IOException {
        Analysis analysis = analysis(profile);
        format.write(analysis, Handover.of("generated", analysis), out);
    }

    private static Analysis analysis(Profile profile) {
        return new Analyzer(profile).analyze(Query.DEFAULT);
    }
}
