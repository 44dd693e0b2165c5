package offbox.analysis.tree;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Transform;
import offbox.binaries.Binary;
import offbox.demangle.CloneMarks;
import offbox.demangle.PlainName;
import offbox.profile.CodeKind;
import offbox.profile.CodeKinds;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.profile.causes.CriticalPath;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/**
 * What the function ids of trees and tables mean: the profile's own functions under their ids, followed by one
 * stand-in for each binary, which a collapsed binary shows as, and by {@link #OTHER_CODE}.
 */
public final class FunctionTable {
    /** The function of a tree's root and of its processes, threads and CPUs. */
    public static final int NONE = -1;

    /** Holds the cost of the stacks that have no frame of the user's own. */
    public static final Function OTHER_CODE = Function.marker(Function.Kind.UNNAMED, "[other code]");

    private final Function[] functions;
    private final List<StackFrame> frames;
    private final Lazy<CodeKind[]> kinds;
    private final Lazy<@Nullable String[]> sourceFiles = new Lazy<>(this::findSourceFiles);
    private final List<Binary> binaries;
    private final int firstStandIn;
    private int @Nullable [] ranks;

    public FunctionTable(Profile profile) {
        binaries = profile.binaries();
        firstStandIn = profile.stacks().functions().size();
        functions = profile.stacks().functions().toArray(new Function[firstStandIn + binaries.size() + 1]);
        functions[functions.length - 1] = OTHER_CODE;
        frames = profile.stacks().frames();
        StackTable stacks = profile.stacks();
        kinds = new Lazy<>(() -> CodeKinds.of(stacks, binaries));
        for (int binary = 0; binary < binaries.size(); binary++) {
            String name = binaries.get(binary).name();
            String label = name.startsWith("[") ? name : "[" + name + "]";
            functions[firstStandIn + binary] = new Function(Function.Kind.UNNAMED, label, label, binary);
        }
    }

    /** A set of one function; empty for {@link #NONE}. */
    public static BitSet only(int function) {
        BitSet set = new BitSet();
        if (function != NONE) {
            set.set(function);
        }
        return set;
    }

    public int size() {
        return functions.length;
    }

    public Function get(int function) {
        return functions[function];
    }

    /** Null for {@link #NONE} and for markers. */
    public @Nullable Binary binary(int function) {
        int binary = function == NONE ? Function.NO_BINARY : functions[function].binary();
        return binary == Function.NO_BINARY ? null : binaries.get(binary);
    }

    /** The last part of the binary's path, or "". */
    public String binaryName(int function) {
        Binary binary = binary(function);
        return binary == null ? "" : binary.name();
    }

    public boolean inKernel(int function) {
        Binary binary = binary(function);
        return binary != null && binary.inKernel();
    }

    /** Whether it is [gap] or [incomplete], which stand for missing frames. */
    public boolean isHole(int function) {
        Function.Kind kind = functions[function].kind();
        return kind == Function.Kind.INCOMPLETE
                || (kind == Function.Kind.GAP && !functions[function].equals(CriticalPath.RUNNING));
    }

    /** Whether it stands for a whole collapsed binary. */
    public boolean isStandIn(int function) {
        return function >= firstStandIn && function < otherCode();
    }

    /** The id of {@link #OTHER_CODE}. */
    public int otherCode() {
        return functions.length - 1;
    }

    /** Whether it is code, with or without a name, and no marker of a hole, a call or a wait. */
    public boolean isCode(int function) {
        Function.Kind kind = functions[function].kind();
        return function != otherCode() && (kind == Function.Kind.NAMED || kind == Function.Kind.UNNAMED);
    }

    public CodeKind kind(int function) {
        if (function < firstStandIn) {
            return kinds.get()[function];
        }
        return inKernel(function) ? CodeKind.KERNEL : CodeKind.NATIVE;
    }

    /** The source file that a function is written in, if any of its frames tells. */
    public @Nullable String sourceFile(int function) {
        return sourceFiles.get()[function];
    }

    /** Without data on inlining, some lines of a function lie in the headers of what it calls. */
    private @Nullable String[] findSourceFiles() {
        @Nullable String[] files = new String[functions.length];
        for (StackFrame frame : frames) {
            String known = files[frame.function()];
            String file = frame.file();
            if (known == null || (file != null && !file.equals(known) && OtherPeoplesCode.isSource(known))) {
                files[frame.function()] = file;
            }
        }
        return files;
    }

    public FunctionRef ref(int function) {
        Binary binary = binary(function);
        return new FunctionRef(functions[function].fullName(), binary == null ? null : binary.path());
    }

    /** The first function that {@code ref} names, or {@link #NONE}. */
    public int find(FunctionRef ref) {
        return findAll(ref).nextSetBit(0);
    }

    /** The functions with this full name, or if there is none, those with this short name. */
    public BitSet findAll(FunctionRef ref) {
        BitSet byFullName = new BitSet();
        BitSet byShortName = new BitSet();
        String unsplit = ref.text(); // the @ may be part of the name, as in memcpy@plt
        for (int id = 0; id < functions.length; id++) {
            Function function = functions[id];
            if (function.fullName().equals(ref.name()) && isIn(id, ref.binary())) {
                byFullName.set(id);
            } else if (function.name().equals(unsplit)
                    || (function.name().equals(ref.name()) && isIn(id, ref.binary()))) {
                byShortName.set(id);
            }
        }
        if (!byFullName.isEmpty() || !byShortName.isEmpty()) {
            return byFullName.isEmpty() ? byShortName : byFullName;
        }
        // "put" means "put(int)" and "put(double)", and "work.part.0" is a piece of "work".
        String plain = CloneMarks.removed(ref.name());
        for (int id = 0; id < functions.length; id++) {
            Function function = functions[id];
            byShortName.set(
                    id,
                    isIn(id, ref.binary())
                            && (PlainName.of(function.name()).equals(plain)
                                    || PlainName.withoutLabel(function.fullName())
                                            .equals(plain)));
        }
        return byShortName;
    }

    /** The functions that a transform acts on. */
    public BitSet targetsOf(Transform transform) {
        if (transform.kind() != Transform.Kind.COLLAPSE_BINARY) {
            return findAll(transform.target());
        }
        BitSet found = new BitSet();
        for (int id = 0; id < functions.length; id++) {
            found.set(id, isIn(id, transform.target().name()));
        }
        return found;
    }

    /** The functions in whose short name a pattern is found. */
    public BitSet matching(Pattern pattern) {
        BitSet found = new BitSet();
        Matcher matcher = pattern.matcher("");
        for (int id = 0; id < functions.length; id++) {
            found.set(id, matcher.reset(functions[id].name()).find());
        }
        return found;
    }

    int standIn(int binary) {
        return firstStandIn + binary;
    }

    /** Each function's place in the order of names. */
    public synchronized int[] ranks() {
        if (ranks == null) {
            SortKey[] keys = new SortKey[functions.length];
            for (int id = 0; id < keys.length; id++) {
                Binary binary = binary(id);
                keys[id] = new SortKey(functions[id], binary == null ? "" : binary.path(), id);
            }
            Arrays.sort(keys);
            ranks = new int[keys.length];
            for (int rank = 0; rank < keys.length; rank++) {
                ranks[keys[rank].id()] = rank;
            }
        }
        return ranks;
    }

    private boolean isIn(int function, @Nullable String pathOrName) {
        Binary binary = binary(function);
        return pathOrName == null
                || (binary != null
                        && (binary.path().equals(pathOrName) || binary.name().equals(pathOrName)));
    }

    private record SortKey(Function function, String path, int id) implements Comparable<SortKey> {
        @Override
        public int compareTo(SortKey other) {
            int order = function.name().compareTo(other.function.name());
            if (order == 0) {
                order = function.fullName().compareTo(other.function.fullName());
            }
            return order != 0 ? order : path.compareTo(other.path);
        }
    }
}
