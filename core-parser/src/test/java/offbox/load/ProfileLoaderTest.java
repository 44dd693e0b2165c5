package offbox.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import offbox.binaries.Binary;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.input.LoadListener;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.StackFrame;
import offbox.testing.Checkout;
import offbox.testing.Programs;
import offbox.testing.RecordingBuilder;
import offbox.testing.Shop;
import offbox.testing.Stacks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ProfileLoaderTest {
    private static final int SAMPLES = 60_000;

    @TempDir
    Path folder;

    /** Several batches, in no order of time. */
    private Path largeRecording() {
        RecordingBuilder recording =
                RecordingBuilder.usual().mmap(7, 0, 0x1000, 0x1000, "/bin/app").fork(7, 8, 1);
        Random random = new Random(1);
        for (int i = 0; i < SAMPLES; i++) {
            recording.sample(
                    7 + i % 2,
                    2 + random.nextInt(SAMPLES),
                    RecordingBuilder.USER,
                    0x1000 + random.nextInt(200),
                    0x1001 + random.nextInt(20));
        }
        return RecordingBuilder.write(folder, recording.asFile());
    }

    private static List<String> everythingOf(Profile profile) {
        List<String> facts = new ArrayList<>(Stacks.joined(profile));
        IntStream.range(0, profile.samples().size())
                .forEach(row -> facts.add(profile.samples().time(row) + " "
                        + profile.samples().thread(row) + " "
                        + profile.samples().stack(row) + " " + profile.samples().quality(row)));
        facts.add(profile.stacks().frames() + " " + profile.stacks().functions() + profile.threads()
                + profile.diagnostics());
        return facts;
    }

    @Test
    void theResultDoesNotDependOnTheNumberOfThreads() {
        for (Path file : List.of(largeRecording(), Shop.recording("x64-cpu/perf"))) {
            LoadOptions options = Shop.options("x64-cpu/perf");
            List<String> alone = everythingOf(ProfileLoader.load(file, options, new Workers(1, Progress.NONE), 0));

            assertThat(everythingOf(ProfileLoader.load(file, options, new Workers(7, Progress.NONE), 0)))
                    .isEqualTo(alone);
        }
    }

    @Test
    void aListenerSeesTheHeaderAndPartialProfilesThatChangeNothing() {
        Path file = largeRecording();
        List<Object> seen = new ArrayList<>();
        LoadListener listener = new LoadListener() {
            @Override
            public void header(RecordingInfo info) {
                seen.add(info.hostname());
            }

            @Override
            public void partial(Profile profile) {
                seen.add(profile.partial()
                        && profile.samples().size() > 0
                        && profile.samples().size() < SAMPLES);
            }

            @Override
            public void report(String stage, double fraction) {}
        };

        Profile profile = ProfileLoader.load(file, Shop.optionsWith(), new Workers(2, listener), 0);

        assertThat(seen).startsWith("target", true);
        assertThat(profile.partial()).isFalse();
        assertThat(everythingOf(profile))
                .isEqualTo(everythingOf(ProfileLoader.load(file, Shop.optionsWith(), Progress.NONE)));
    }

    @Test
    void anImpatientListenerFirstSeesASketchWithoutInlinedFunctions() {
        Path file = Checkout.root().resolve("packaging/training/names.data");
        LoadOptions options = Shop.optionsWith(file.getParent());
        List<Profile> partials = new ArrayList<>();
        LoadListener listener = new LoadListener() {
            @Override
            public void header(RecordingInfo info) {}

            @Override
            public void partial(Profile profile) {
                partials.add(profile);
            }

            @Override
            public boolean isImpatient() {
                return true;
            }

            @Override
            public void report(String stage, double fraction) {}
        };

        Profile whole = ProfileLoader.load(file, options, new Workers(2, listener), 0);

        assertThat(Stacks.joined(partials.get(0))).anyMatch(stack -> stack.contains("main"));
        assertThat(partials.get(0).stacks().frames()).noneMatch(StackFrame::inlined);
        assertThat(whole.stacks().frames()).anyMatch(StackFrame::inlined);
        assertThat(everythingOf(whole)).isEqualTo(everythingOf(ProfileLoader.load(file, options, Progress.NONE)));
    }

    @Test
    void aPreviewDoesNotSettleOnAFileThatALaterProgramFitsAsWell() throws IOException {
        Files.writeString(folder.resolve("a.c"), "int main(void) { return 0; }");
        Programs.run(folder, "gcc", "-Wl,--build-id=none,-z,noseparate-code", "a.c", "-o", "renamed");
        RecordingBuilder recording = RecordingBuilder.usual().mmap(7, 0, 0x1000, 0x1000, "/bin/first");
        for (int sample = 0; sample < SAMPLES; sample++) {
            recording.sample(7, 1 + sample, RecordingBuilder.USER, 0x1500, 0x1501);
        }
        Path file = RecordingBuilder.write(
                folder,
                recording.mmap(8, SAMPLES, 0x1000, 0x1000, "/bin/second").asFile());
        LoadOptions options = Shop.optionsWith(folder.resolve("renamed"));
        List<Binary.Status> previewed = new ArrayList<>();
        LoadListener listener = new LoadListener() {
            @Override
            public void header(RecordingInfo info) {}

            @Override
            public void partial(Profile profile) {
                previewed.add(profile.binaries().get(0).status());
            }

            @Override
            public void report(String stage, double fraction) {}
        };
        Profile profile = ProfileLoader.load(file, options, new Workers(2, listener), 0);
        assertThat(previewed).startsWith(Binary.Status.UNVERIFIED);
        assertThat(profile.binaries().get(0).status()).isEqualTo(Binary.Status.MISSING);
    }

    @Test
    void anErrorInACompressedFileNamesThatFile() throws IOException {
        byte[] saved = Files.readAllBytes(Checkout.fixture("saved/version-1.offbox"));
        for (byte[] content : List.of(Arrays.copyOf(saved, 100), "a;b 1 2\na;c 3 4\n".getBytes(UTF_8))) {
            Path file = folder.resolve("given.gz");
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
                out.write(content);
            }
            assertThatThrownBy(() -> ProfileLoader.load(file, Shop.optionsWith(), Progress.NONE))
                    .hasMessageStartingWith(file.toString());
        }
    }

    @Test
    void cancellingWhileStacksAreUnwoundEndsTheLoad() {
        Progress cancelling = new Progress() {
            private volatile boolean cancelled;

            @Override
            public void report(String stage, double fraction) {
                cancelled |= stage.startsWith("Unwinding");
            }

            @Override
            public boolean isCancelled() {
                return cancelled;
            }
        };

        assertThatThrownBy(() -> ProfileLoader.load(largeRecording(), Shop.optionsWith(), cancelling))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void saysWhatAnUnusableFileIs() throws IOException {
        assertRefused(folder.resolve("nowhere.data"), "does not exist");
        assertRefused(Files.createFile(folder.resolve("none.data")), "is empty");
        assertRefused(Checkout.fixture("arch/x64-cpu/shop"), "--symbols");
        assertRefused(Checkout.example("before.data.tar.bz2"), "--archive");
    }

    private static void assertRefused(Path file, String words) {
        assertThatThrownBy(() -> ProfileLoader.load(file, Shop.optionsWith(), Progress.NONE))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(file.getFileName().toString(), words);
    }
}
