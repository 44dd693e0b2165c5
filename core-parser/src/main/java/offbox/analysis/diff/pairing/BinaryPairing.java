package offbox.analysis.diff.pairing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import offbox.analysis.query.Side;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary.Kind;
import offbox.profile.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds each binary's counterpart: by file name, then by name without its version, then by the functions in it, and
 * last by being the only program left on each side.
 */
final class BinaryPairing {
    /** Every program has these, so they say nothing about which it is. */
    private static final Set<String> UNIVERSAL = Set.of("main", "_start", "_init", "_fini");

    private final List<BinaryPair> pairs = new ArrayList<>();
    private final int[] pairOfBefore;
    private final int[] pairOfAfter;
    private final List<Group> unpairedBefore;
    private final List<Group> unpairedAfter;

    /** The binaries of one side that count as one, such as the JIT code of all its processes. */
    private static final class Group {
        final String name;
        final String stem;
        final Binary first;
        final List<Integer> members = new ArrayList<>();
        final Set<String> functions = new HashSet<>();
        Binary.Names names = Binary.Names.DEBUG_INFO;
        boolean hasUnnamedCode;

        Group(String name, Binary first) {
            this.name = name;
            this.stem = BinaryStem.of(name);
            this.first = first;
        }

        Kind kind() {
            return first.recorded().kind();
        }

        boolean isProgram() {
            return kind() == Kind.USER && !BinaryStem.isLibrary(name);
        }
    }

    BinaryPairing(NamedStacks before, NamedStacks after) {
        pairOfBefore = new int[before.binaries().size()];
        pairOfAfter = new int[after.binaries().size()];
        unpairedBefore = groups(before);
        unpairedAfter = groups(after);
        pairEach((one, other) -> one.name.equals(other.name) ? 1 : 0);
        pairEach((one, other) -> one.stem.equals(other.stem) ? 1 + likeness(one, other) : 0);
        pairEach((one, other) -> likeness(one, other) >= 0.5 ? likeness(one, other) : 0);
        Group program = only(unpairedBefore, Group::isProgram);
        Group renamed = only(unpairedAfter, Group::isProgram);
        if (program != null && renamed != null) {
            pair(program, renamed);
        }
        List.copyOf(unpairedBefore).forEach(group -> pair(group, null));
        List.copyOf(unpairedAfter).forEach(group -> pair(null, group));
    }

    List<BinaryPair> pairs() {
        return pairs;
    }

    /** An index into {@link #pairs()}. */
    int pairOf(Side side, int binary) {
        return binary == Function.NO_BINARY ? binary : side.of(pairOfBefore, pairOfAfter)[binary];
    }

    private static List<Group> groups(NamedStacks side) {
        Map<String, Group> groups = new LinkedHashMap<>();
        Group[] groupOf = new Group[side.binaries().size()];
        for (int index = 0; index < groupOf.length; index++) {
            Binary binary = side.binaries().get(index);
            Group group = groups.computeIfAbsent(nameOf(binary), name -> new Group(name, binary));
            group.members.add(index);
            groupOf[index] = group;
        }
        List<Function> functions = side.stacks().functions();
        for (int index = 0; index < functions.size(); index++) {
            Function function = functions.get(index);
            if (function.binary() == Function.NO_BINARY) {
                continue;
            }
            Group group = groupOf[function.binary()];
            if (function.kind() == Function.Kind.UNNAMED) {
                Binary.Names names = side.binaries().get(function.binary()).names();
                group.names = names.compareTo(group.names) < 0 ? names : group.names;
                group.hasUnnamedCode = true;
            } else if (!UNIVERSAL.contains(side.stableName(index))) {
                group.functions.add(side.stableName(index));
            }
        }
        return new ArrayList<>(groups.values());
    }

    private static String nameOf(Binary binary) {
        return switch (binary.recorded().kind()) {
            case JIT -> "[jit]";
            case BPF -> "[bpf]";
            case OPAQUE -> binary.path();
            case KERNEL -> "[kernel]";
            default -> binary.name().startsWith("jitted-") ? "[jit]" : binary.name();
        };
    }

    private interface Fit {
        /** 0 for none; the higher, the better. */
        double of(Group before, Group after);
    }

    private void pairEach(Fit fit) {
        for (Group before : List.copyOf(unpairedBefore)) {
            Group best = null;
            double bestFit = 0;
            for (Group after : unpairedAfter) {
                double thisFit =
                        before.kind() == after.kind() || before.name.equals(after.name) ? fit.of(before, after) : 0;
                if (thisFit > bestFit) {
                    best = after;
                    bestFit = thisFit;
                }
            }
            if (best != null) {
                pair(before, best);
            }
        }
    }

    /** The share of the smaller set of function names that the larger has too. */
    private static double likeness(Group one, Group other) {
        if (one.functions.size() > other.functions.size()) {
            return likeness(other, one);
        }
        int shared = 0;
        for (String name : one.functions) {
            shared += other.functions.contains(name) ? 1 : 0;
        }
        return (double) shared / Math.max(1, one.functions.size());
    }

    private static @Nullable Group only(List<Group> groups, Predicate<Group> wanted) {
        List<Group> found = new ArrayList<>(groups);
        found.removeIf(wanted.negate());
        return found.size() == 1 ? found.get(0) : null;
    }

    private void pair(@Nullable Group before, @Nullable Group after) {
        Side lacksNames = null;
        if (before != null && after != null) {
            lacksNames = lacksNames(before, after) ? Side.BEFORE : lacksNames(after, before) ? Side.AFTER : null;
        }
        pairs.add(new BinaryPair(
                take(before, unpairedBefore, pairOfBefore), take(after, unpairedAfter, pairOfAfter), lacksNames));
    }

    private @Nullable Binary take(@Nullable Group group, List<Group> unpaired, int[] pairOf) {
        if (group == null) {
            return null;
        }
        unpaired.remove(group);
        group.members.forEach(binary -> pairOf[binary] = pairs.size());
        return group.first;
    }

    private static boolean lacksNames(Group poorer, Group richer) {
        return poorer.hasUnnamedCode
                && poorer.names.compareTo(Binary.Names.SYMBOL_TABLE) < 0
                && richer.first.names().compareTo(poorer.names) > 0
                && richer.names.compareTo(poorer.names) > 0
                && !richer.functions.isEmpty();
    }
}
