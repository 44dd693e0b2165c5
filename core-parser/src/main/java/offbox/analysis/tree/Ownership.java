package offbox.analysis.tree;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import offbox.analysis.query.MyCode;
import offbox.binaries.Binary;
import offbox.profile.CodeKind;
import offbox.profile.Function;

/** Which functions of a profile are the user's own. */
public final class Ownership {
    private final FunctionTable functions;
    private final List<Pattern> mine;
    private final List<Pattern> notMine;

    private final BitSet goBinaries = new BitSet();
    private final BitSet rustBinaries = new BitSet();
    /** Many functions share a path, and patterns are slow. */
    private final Map<String, Verdict> binaryVerdicts = new HashMap<>();

    private final Map<String, Verdict> sourceVerdicts = new HashMap<>();

    /** What a path says about its code. */
    private enum Verdict {
        NOTHING,
        FOREIGN,
        MINE
    }

    private Ownership(FunctionTable functions, MyCode myCode) {
        this.functions = functions;

        mine = myCode.mine().stream().map(Pattern::compile).toList();
        notMine = myCode.notMine().stream().map(Pattern::compile).toList();
        for (int id = 0; id < functions.size(); id++) {
            Function function = functions.get(id);
            if (function.name().startsWith("runtime.")) {
                goBinaries.set(function.binary() + 1);
            } else if (function.name().startsWith("std::rt::")
                    || function.name().startsWith("std::sys")) {
                rustBinaries.set(function.binary() + 1);
            }
        }
    }

    /** The ids of the functions that are other people's code. Markers are nobody's, and not among them. */
    public static BitSet foreign(FunctionTable functions, MyCode myCode) {
        Ownership ownership = new Ownership(functions, myCode);
        BitSet foreign = new BitSet();
        for (int id = 0; id < functions.size(); id++) {
            foreign.set(id, functions.isCode(id) && ownership.isForeign(id));
        }
        return foreign;
    }

    public static boolean isForeign(FunctionTable functions, MyCode myCode, int function) {
        return functions.isCode(function) && new Ownership(functions, myCode).isForeign(function);
    }

    private boolean isForeign(int id) {
        Binary binary = functions.binary(id);
        String file = functions.sourceFile(id);
        Verdict ofBinary = binary == null
                ? Verdict.NOTHING
                : binaryVerdicts.computeIfAbsent(binary.path(), path -> judge(path, OtherPeoplesCode.isBinary(binary)));
        Verdict ofSource = file == null
                ? Verdict.NOTHING
                : sourceVerdicts.computeIfAbsent(file, path -> judge(path, OtherPeoplesCode.isSource(path)));
        // A source path is the finer of the two: it finds the standard library inlined into the user's own binary.
        if (ofSource != Verdict.NOTHING) {
            return ofSource == Verdict.FOREIGN;
        }
        if (ofBinary == Verdict.FOREIGN) {
            return true;
        }
        Function function = functions.get(id);
        if (ofBinary == Verdict.MINE && binary != null && OtherPeoplesCode.isBinary(binary)) {
            return false;
        }
        int slot = function.binary() + 1;
        return functions.kind(id) == CodeKind.RUNTIME
                || OtherPeoplesCode.isFunction(function.name(), file, goBinaries.get(slot), rustBinaries.get(slot));
    }

    private Verdict judge(String path, boolean looksForeign) {
        if (isFoundIn(path, mine)) {
            return Verdict.MINE;
        }
        return looksForeign || isFoundIn(path, notMine) ? Verdict.FOREIGN : Verdict.NOTHING;
    }

    private static boolean isFoundIn(String path, List<Pattern> patterns) {
        return patterns.stream().anyMatch(pattern -> pattern.matcher(path).find());
    }
}
