package offbox.profile;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;

/**
 * Tells the {@link CodeKind} of each function from names and binaries alone, so that saved profiles of every version
 * have kinds too.
 */
public final class CodeKinds {
    private static final Pattern RUNTIME_BINARY = Pattern.compile(
            "java|lib(jvm|jli|java|jimage)\\.so|node(js)?|lib(node|v8)\\.so.*|(lib)?python[\\d.]*t?d?(\\.so.*)?");
    private static final Pattern GO_RUNTIME = Pattern.compile("runtime[./]|internal/runtime/");
    /** Go's assembly has a few functions without a package. */
    private static final Set<String> GO_HELPERS =
            Set.of("gogo", "gosave_systemstack_switch", "aeshashbody", "memeqbody", "cmpbody", "indexbytebody");

    private CodeKinds() {}

    /** By the ids of {@link StackTable#functions()}. */
    public static CodeKind[] of(StackTable stacks, List<Binary> binaries) {
        List<Function> functions = stacks.functions();
        BitSet withSource = new BitSet();
        for (StackFrame frame : stacks.frames()) {
            if (frame.file() != null) {
                withSource.set(frame.function());
            }
        }
        BitSet ofGo = new BitSet();
        BitSet withMethods = new BitSet();
        for (int id = 0; id < functions.size(); id++) {
            Function function = functions.get(id);
            if (function.binary() == Function.NO_BINARY) {
                continue;
            }
            if (function.name().startsWith("runtime.") || function.name().equals("main.main")) {
                ofGo.set(function.binary());
            }
            if (withSource.get(id) || hasSignature(function)) {
                withMethods.set(function.binary());
            }
        }
        BitSet ofRuntimes = new BitSet();
        for (int binary = 0; binary < binaries.size(); binary++) {
            ofRuntimes.set(
                    binary, RUNTIME_BINARY.matcher(binaries.get(binary).name()).matches());
        }
        CodeKind[] kinds = new CodeKind[functions.size()];
        for (int id = 0; id < kinds.length; id++) {
            Function function = functions.get(id);
            int binary = function.binary();
            if (binary == Function.NO_BINARY) {
                kinds[id] = CodeKind.NATIVE;
            } else if (binaries.get(binary).inKernel()) {
                kinds[id] = CodeKind.KERNEL;
            } else if (binaries.get(binary).recorded().kind() == RecordedBinary.Kind.JIT) {
                boolean stub = withMethods.get(binary)
                        && function.kind() == Function.Kind.NAMED
                        && !withSource.get(id)
                        && !hasSignature(function);
                kinds[id] = stub ? CodeKind.RUNTIME : CodeKind.MANAGED;
            } else if (ofRuntimes.get(binary)) {
                kinds[id] = CodeKind.RUNTIME;
            } else {
                kinds[id] = ofGo.get(binary) ? inGoBinary(function) : CodeKind.NATIVE;
            }
        }
        return kinds;
    }

    /** As "long W.leaf(int)" has, and the stub "StubRoutines (1)" has not. */
    private static boolean hasSignature(Function function) {
        int open = function.fullName().indexOf('(');
        return open > 0 && function.fullName().charAt(open - 1) != ' ';
    }

    /** The name of a Go function starts with its package and a dot. The others are C that was linked in. */
    private static CodeKind inGoBinary(Function function) {
        String name = function.name();
        if (GO_RUNTIME.matcher(name).lookingAt() || GO_HELPERS.contains(name)) {
            return CodeKind.RUNTIME;
        }
        return function.kind() == Function.Kind.NAMED && name.indexOf('.') > 0 && !name.contains("::")
                ? CodeKind.MANAGED
                : CodeKind.NATIVE;
    }
}
