package offbox.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.bytes.Bytes;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.export.FoldedWriter;
import offbox.load.ProfileLoader;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.sources.Cache;
import offbox.store.ProfileFile;

/** Opens text as the user would, and spells what came of it. */
public final class Imports {
    private Imports() {}

    public static Profile open(Path folder, String text) throws IOException {
        return open(folder, text.getBytes(UTF_8));
    }

    public static Profile open(Path folder, byte[] bytes) throws IOException {
        // A new name each time, since the last file may still be mapped.
        Path file = Files.write(Files.createTempFile(folder, "handed", ".txt"), bytes);
        return ProfileLoader.load(file, LoadOptions.DEFAULT, Progress.NONE);
    }

    /** For each row: "<thread> root;leaf WEIGHT". */
    public static List<String> rows(Profile profile) {
        List<String> lines = new ArrayList<>();
        StackTable stacks = profile.stacks();
        for (int row = 0; row < profile.samples().size(); row++) {
            List<String> names = new ArrayList<>();
            for (int at = profile.samples().stack(row); at != StackTable.NONE; at = stacks.parent(at)) {
                names.add(0, stacks.function(at).name());
            }
            String thread = profile.threads().get(profile.samples().thread(row)).name();
            lines.add("<" + thread + "> " + String.join(";", names) + " "
                    + profile.samples().period(row));
        }
        return lines;
    }

    public static String notes(Profile profile) {
        return profile.diagnostics().stream().map(Diagnostic::message).collect(Collectors.joining("\n"));
    }

    /** What a fuzzer asks of an importer: a profile that can be saved and summed, or a message that names the file. */
    public static void survives(Importer importer, Path folder, byte[] bytes) throws IOException {
        Path file = Files.write(folder.resolve("fuzzed"), bytes);
        importer.recognizes(Bytes.of(bytes));
        try (Input input = new Input(file, Cache.standard(), Progress.NONE)) {
            Profile profile = importer.read(input, Bytes.of(bytes), LoadOptions.DEFAULT, new Workers(1, Progress.NONE));
            assertThat(rows(profile)).hasSize(profile.samples().size());
            ProfileFile.write(profile, OutputStream.nullOutputStream());
            FoldedWriter.write(new Analyzer(profile).analyze(Query.DEFAULT), OutputStream.nullOutputStream());
        } catch (InputException e) {
            assertThat(e).hasMessageContaining("fuzzed");
        }
    }

    /** Changes, and sometimes cuts, a whole file in many seeded ways. */
    public static void survivesChanges(Importer importer, Path folder, byte[] whole) throws IOException {
        Random random = new Random(18);
        for (int round = 0; round < 400; round++) {
            byte[] bytes = Arrays.copyOf(whole, round % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            for (int change = random.nextInt(4); change > 0; change--) {
                bytes[random.nextInt(bytes.length)] =
                        random.nextBoolean() ? (byte) random.nextInt() : whole[random.nextInt(whole.length)];
            }
            survives(importer, folder, bytes);
        }
    }
}
