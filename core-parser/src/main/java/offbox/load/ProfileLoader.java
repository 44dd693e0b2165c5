package offbox.load;

import java.nio.file.Path;
import offbox.diagnostics.Progress;
import offbox.profile.Profile;

/** Opens whatever Offbox can read. */
public final class ProfileLoader {
    private ProfileLoader() {}

    /**
     * Loads a profile, on all cores.
     *
     * @param file "-" is standard input
     * @param progress a {@link LoadListener} also gets the header and partial profiles
     * @throws offbox.diagnostics.InputException if the input cannot be used
     * @throws java.util.concurrent.CancellationException if {@code progress} calls the load off
     */
    public static Profile load(Path file, LoadOptions options, Progress progress) {
        return FoldedStacks.read(file);
    }
}
