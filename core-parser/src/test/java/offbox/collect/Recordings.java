package offbox.collect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.sources.SymbolOptions;

/** What the tests of this package share. */
final class Recordings {
    static final String SPINNING = "main;through_library;burn";

    private static final SymbolOptions NO_HOST =
            new SymbolOptions(List.of(), null, List.of(), null, null, true, List.of());

    private Recordings() {}

    static RecordRequest cpu(SshHost host, Object... command) {
        return request(host, false, false, command);
    }

    static RecordRequest request(SshHost host, boolean syscalls, boolean offCpu, Object... command) {
        List<String> words = List.of(command).stream().map(Object::toString).toList();
        return new RecordRequest(host, "perf", words, 0, syscalls, offCpu, 997, 8192, null);
    }

    /** Opens a file as a colleague would, whose machine has none of the binaries. */
    static Profile openElsewhere(Path file) {
        return ProfileLoader.load(file, LoadOptions.of(NO_HOST), Progress.NONE);
    }

    /** Each sample's stack, as "root;caller;leaf". */
    static List<String> stacks(Profile profile) {
        List<String> stacks = new ArrayList<>();
        for (int row = 0; row < profile.samples().size(); row++) {
            stacks.add(stack(profile, profile.samples().stack(row)));
        }
        return stacks;
    }

    static String stack(Profile profile, int leaf) {
        List<String> names = new ArrayList<>();
        for (int at = leaf; at != StackTable.NONE; at = profile.stacks().parent(at)) {
            names.add(0, profile.stacks().function(at).name());
        }
        return String.join(";", names);
    }
}
