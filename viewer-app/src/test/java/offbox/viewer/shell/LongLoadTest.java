package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import offbox.profile.Profile;
import offbox.testing.Prerequisites;
import offbox.testing.Profiles;
import offbox.viewer.state.Load;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.testing.WindowTest;
import org.junit.jupiter.api.Test;

class LongLoadTest extends WindowTest {
    /** A named pipe that stays open keeps the real loader waiting for as long as the test needs. */
    @Test
    void aPartialProfileIsMarkedOutlastsCancelAndIsNotSaved() throws IOException, InterruptedException {
        Prerequisites.program("mkfifo");
        Path pipe = folder.resolve("slow.data");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        try (RandomAccessFile heldOpen = new RandomAccessFile(pipe.toFile(), "rw")) {
            heldOpen.write('P');
            Load load = Load.start(RecordingSource.of(pipe));
            fx(() -> {
                window.open(load, FirstView.DEFAULT);
                return null;
            });
            waitUntil(
                    "the progress", () -> lookup("Opening slow.data").tryQuery().isPresent());

            Profile part = Profiles.folded("main;parse 3");
            load.partial(new Profile.Builder(part.info(), part.stacks(), part.samples())
                    .events(part.events())
                    .threads(part.threads())
                    .binaries(part.binaries())
                    .partial(true)
                    .build());
            waitUntil("the mark", () -> lookup("Partial").tryQuery().isPresent());
            clickOn("Cancel");
            waitUntil("the loader to be told", load::isCancelled);

            assertThat(texts()).contains("Partial", "Loading was cancelled. Only a part of the recording is shown.");
            assertThat(flameBox("parse").getWidth()).isPositive();
            answers.add(folder.resolve("part.offbox"));
            push(KeyCode.SHORTCUT, KeyCode.S);
            settle();
            assertThat(notices).singleElement().asString().contains("Only a part");
            assertThat(folder.resolve("part.offbox")).doesNotExist();
        }
    }
}
