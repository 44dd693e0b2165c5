package offbox.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Profile;
import offbox.profile.StackTable;

/** What a profile holds, as text to compare. */
public final class Stacks {
    private Stacks() {}

    /** Each sample's functions from the root to the leaf, without the inlined ones. */
    public static List<List<String>> of(Profile profile) {
        return IntStream.range(0, profile.samples().size())
                .mapToObj(row -> names(profile.stacks(), profile.samples().stack(row)))
                .toList();
    }

    public static List<String> joined(Profile profile) {
        return of(profile).stream().map(stack -> String.join(";", stack)).toList();
    }

    public static List<String> names(StackTable stacks, int stack) {
        List<String> names = new ArrayList<>();
        for (int at = stack; at != StackTable.NONE; at = stacks.parent(at)) {
            if (!stacks.frame(at).inlined()) {
                names.add(0, stacks.function(at).name());
            }
        }
        return names;
    }

    /** All diagnostics with their remedies. */
    public static String diagnostics(Profile profile) {
        StringBuilder text = new StringBuilder();
        for (Diagnostic diagnostic : profile.diagnostics()) {
            text.append(diagnostic.message())
                    .append(' ')
                    .append(diagnostic.remedy())
                    .append('\n');
        }
        return text.toString();
    }
}
