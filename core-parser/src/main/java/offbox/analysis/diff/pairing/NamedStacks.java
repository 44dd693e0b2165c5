package offbox.analysis.diff.pairing;

import java.util.List;
import offbox.analysis.tree.FunctionTable;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.demangle.PlainName;
import offbox.demangle.StableName;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** One side's stacks, with the name that each of their functions would have in any build. */
public final class NamedStacks {
    private static final List<String> VDSO_PREFIXES = List.of("__vdso_", "__kernel_");

    private final StackTable stacks;
    private final List<Binary> binaries;
    private final FunctionTable functions;
    private final String[] stableNames;

    public NamedStacks(Profile profile) {
        stacks = profile.stacks();
        functions = new FunctionTable(profile);
        binaries = profile.binaries();
        stableNames = new String[stacks.functions().size()];
        for (int index = 0; index < stableNames.length; index++) {
            Function function = stacks.functions().get(index);
            stableNames[index] = function.kind() == Function.Kind.NAMED ? stableName(function) : function.name();
        }
    }

    /** The prefix of the vDSO's functions differs between architectures. */
    private String stableName(Function function) {
        String name = StableName.of(mayHaveGrown(function) ? PlainName.of(function.name()) : function.name());
        if (function.binary() != Function.NO_BINARY
                && BinaryStem.isVdso(binaries.get(function.binary()).name())) {
            for (String prefix : VDSO_PREFIXES) {
                if (name.startsWith(prefix)) {
                    return VDSO_PREFIXES.get(0) + name.substring(prefix.length());
                }
            }
        }
        return name;
    }

    StackTable stacks() {
        return stacks;
    }

    /** Whether its name may hold arguments or a label only because its recording has namesakes of it. */
    boolean mayHaveGrown(Function function) {
        return function.kind() == Function.Kind.NAMED
                && function.binary() != Function.NO_BINARY
                && binaries.get(function.binary()).recorded().kind() != RecordedBinary.Kind.JIT;
    }

    List<Binary> binaries() {
        return binaries;
    }

    String stableName(int function) {
        return stableNames[function];
    }

    @Nullable
    String sourceFile(int function) {
        return functions.sourceFile(function);
    }
}
