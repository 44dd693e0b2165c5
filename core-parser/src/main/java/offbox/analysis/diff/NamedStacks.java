package offbox.analysis.diff;

import java.util.List;
import offbox.demangle.StableName;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.symbols.Binary;

/** One side's stacks, with the name that each of their functions would have in any build. */
final class NamedStacks {
    private final StackTable stacks;
    private final List<Binary> binaries;
    private final String[] stableNames;

    NamedStacks(Profile profile) {
        stacks = profile.stacks();
        binaries = profile.binaries();
        stableNames = new String[stacks.functions().size()];
        for (int index = 0; index < stableNames.length; index++) {
            Function function = stacks.functions().get(index);
            stableNames[index] =
                    function.kind() == Function.Kind.NAMED ? StableName.of(function.name()) : function.name();
        }
    }

    StackTable stacks() {
        return stacks;
    }

    List<Binary> binaries() {
        return binaries;
    }

    String stableName(int function) {
        return stableNames[function];
    }
}
