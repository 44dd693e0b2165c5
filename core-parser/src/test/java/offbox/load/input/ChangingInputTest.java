package offbox.load.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import offbox.diagnostics.InputException;
import offbox.load.ProfileLoader;
import offbox.profile.Profile;
import offbox.testing.Imports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangingInputTest {
    @TempDir
    Path folder;

    @Test
    void aFileThatIsCutWhileItIsReadIsSaidToHaveChanged() throws IOException {
        Path file = Files.writeString(folder.resolve("x.folded"), "main;spin 1\n".repeat(100_000));
        assertThatThrownBy(() -> load(file, () -> Files.write(file, new byte[0])))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("x.folded changed while it was read");
    }

    @Test
    void oneThatIsRenamedAsPerfRecordDoesStillOpens() throws IOException {
        Path file = Files.writeString(folder.resolve("x.folded"), "main;spin 1\n".repeat(100_000));
        Profile profile = load(file, () -> {
            Files.move(file, folder.resolve("old"));
            return Files.createFile(file);
        });
        assertThat(Imports.rows(profile)).containsExactly("<> main;spin 100000");
    }

    private static Profile load(Path file, Callable<Path> change) {
        FutureTask<Path> once = new FutureTask<>(change);
        return ProfileLoader.load(file, LoadOptions.DEFAULT, (stage, fraction) -> once.run());
    }
}
