package offbox.load;

import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.Diagnostic;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.store.ProfileFile;

/** Opens a saved profile, and says so when an option asks for what only the recording can give. */
final class SavedProfileImporter implements Importer {
    @Override
    public boolean recognizes(Bytes content) {
        return ProfileFile.isSaved(content);
    }

    @Override
    public Profile read(Input input, Bytes content, LoadOptions options, Workers workers) {
        Profile saved = ProfileFile.read(input.file(), input.name());
        if (options.repair() || !hasRepairs(saved)) {
            return saved;
        }
        List<Diagnostic> diagnostics = new ArrayList<>(saved.diagnostics());
        diagnostics.add(
                0,
                Diagnostic.warning(
                        Diagnostic.Topic.STACKS,
                        input.name() + " was saved with its stacks repaired, and --no-repair cannot undo that;"
                                + " they are shown repaired.",
                        "Open the recording itself, or save it again with: offbox export --no-repair"));
        return saved.toBuilder().diagnostics(diagnostics).build();
    }

    private static boolean hasRepairs(Profile profile) {
        for (StackFrame frame : profile.stacks().frames()) {
            if (frame.inferred()) {
                return true;
            }
        }
        for (int row = 0; row < profile.samples().size(); row++) {
            if (profile.samples().quality(row) == StackQuality.REPAIRED
                    || profile.samples().quality(row) == StackQuality.GAPS) {
                return true;
            }
        }
        return false;
    }
}
