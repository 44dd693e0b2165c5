package offbox.load.folded;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Event;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;

/** The lines of folded stacks as a tree of names. Only the whole tree tells whether its roots are threads. */
final class FoldedTree {
    private static final int NONE = StackTable.NONE;
    private static final int MOST_DECIMALS = 9;

    /** Nothing calls these, so a name in front of one is a thread's. */
    private static final Set<String> THREAD_STARTS = Set.of(
            Function.INCOMPLETE.name(),
            "_start",
            "__start",
            "_dl_start_user",
            "clone",
            "clone3",
            "__clone",
            "__clone3",
            "__GI___clone",
            "__GI___clone3",
            "thread_start",
            "ret_from_fork_asm",
            "secondary_startup_64_no_verify");

    private final List<String> names = new ArrayList<>();
    private final Object2IntOpenHashMap<String> nameIds = new Object2IntOpenHashMap<>();
    private final Long2IntOpenHashMap nodeIds = new Long2IntOpenHashMap();
    private final IntArrayList parents = new IntArrayList();
    private final IntArrayList nodeNames = new IntArrayList();
    private final IntArrayList leaves = new IntArrayList();
    private final List<BigDecimal> counts = new ArrayList<>();
    private int decimals;

    void add(String stack, BigDecimal count) {
        if (count.signum() == 0) {
            return;
        }
        int node = NONE;
        for (int start = 0; start < stack.length(); ) {
            int semicolon = stack.indexOf(';', start);
            int end = semicolon < 0 ? stack.length() : semicolon;
            String name = stack.substring(start, end).strip();
            if (!name.isEmpty()) {
                node = child(node, name);
            }
            start = end + 1;
        }
        leaves.add(node == NONE ? child(NONE, Function.UNKNOWN.name()) : node);
        counts.add(count);
        if (count.scale() > decimals) {
            decimals = Math.max(decimals, count.stripTrailingZeros().scale());
        }
    }

    /** Throws {@link ArithmeticException} if the counts overflow. */
    Profile toProfile() {
        boolean threadRoots = rootsAreThreads();
        List<RecordedThread> threads = new ArrayList<>();
        if (!threadRoots) {
            threads.add(new RecordedThread(0, 0, 0, "", "", ""));
        }
        StackTable.Builder stacks = new StackTable.Builder();
        int[] frameOfName = new int[names.size()];
        Arrays.fill(frameOfName, NONE);
        int[] stackOf = new int[parents.size()];
        int[] threadOf = new int[parents.size()];
        boolean[] incomplete = new boolean[parents.size()];
        for (int node = 0; node < parents.size(); node++) {
            int parent = parents.getInt(node);
            int name = nodeNames.getInt(node);
            if (parent == NONE && threadRoots) {
                int task = threads.size();
                threads.add(new RecordedThread(task, 0, task + 1, names.get(name), names.get(name), ""));
                threadOf[node] = task;
                stackOf[node] = NONE;
                continue;
            }
            int caller = parent == NONE ? NONE : stackOf[parent];
            threadOf[node] = parent == NONE ? 0 : threadOf[parent];
            if (caller == NONE && names.get(name).equals(Function.INCOMPLETE.name())) {
                incomplete[node] = true;
                stackOf[node] = stacks.stack(NONE, StackFrame.of(stacks.function(Function.INCOMPLETE)));
                continue;
            }
            if (frameOfName[name] == NONE) {
                frameOfName[name] = stacks.addFrame(StackFrame.of(stacks.function(function(names.get(name)))));
            }
            incomplete[node] = parent != NONE && incomplete[parent];
            stackOf[node] = stacks.addStack(caller, frameOfName[name]);
        }

        int shift = Math.min(MOST_DECIMALS, (decimals + 2) / 3 * 3);
        SampleTable.Builder samples = new SampleTable.Builder(leaves.size());
        long total = 0;
        for (int line = 0; line < leaves.size(); line++) {
            int leaf = leaves.getInt(line);
            long count = counts.get(line)
                    .movePointRight(shift)
                    .setScale(0, RoundingMode.HALF_UP)
                    .longValueExact();
            total = Math.addExact(total, count);
            int stack = stackOf[leaf] != NONE
                    ? stackOf[leaf]
                    : stacks.stack(NONE, StackFrame.of(stacks.function(Function.UNKNOWN)));
            StackQuality quality = incomplete[leaf] ? StackQuality.STOPPED : StackQuality.RECORDED;
            samples.add(0, threadOf[leaf], SampleTable.NO_CPU, 0, count, stack, quality);
        }
        return new Profile.Builder(RecordingInfo.UNKNOWN, stacks.build(), samples.build())
                .events(List.of(new Event("folded", Event.Kind.FOLDED, 0, 1, null)))
                .threads(threads)
                .diagnostics(shift == 0 ? List.of() : List.of(scaled(shift)))
                .build();
    }

    private static Diagnostic scaled(int shift) {
        return Diagnostic.warning(
                Diagnostic.Topic.RECORDING,
                "The counts have decimals, so each was multiplied by 1" + ",000".repeat(shift / 3)
                        + ". Shares are unchanged.",
                null);
    }

    private int child(int parent, String name) {
        int nameId = nameIds.getOrDefault(name, NONE);
        if (nameId == NONE) {
            nameId = names.size();
            nameIds.put(name, nameId);
            names.add(name);
        }
        long key = ((long) parent << 32) | nameId;
        int node = nodeIds.getOrDefault(key, NONE);
        if (node == NONE) {
            node = parents.size();
            nodeIds.put(key, node);
            parents.add(parent);
            nodeNames.add(nameId);
        }
        return node;
    }

    private boolean rootsAreThreads() {
        boolean seenBeforeStart = false;
        for (int node = 0; node < parents.size(); node++) {
            int parent = parents.getInt(node);
            boolean nearRoot = parent == NONE || parents.getInt(parent) == NONE;
            if (nearRoot && THREAD_STARTS.contains(names.get(nodeNames.getInt(node)))) {
                if (parent == NONE) {
                    return false;
                }
                seenBeforeStart = true;
            }
        }
        return seenBeforeStart;
    }

    private static Function function(String name) {
        if (name.equals(Function.GAP.name())) {
            return Function.GAP;
        }
        boolean unnamed = name.equals(Function.UNKNOWN.name()) || isBinaryAndOffset(name);
        return Function.marker(unnamed ? Function.Kind.UNNAMED : Function.Kind.NAMED, name);
    }

    /** "libc.so.6+0x27249". */
    private static boolean isBinaryAndOffset(String name) {
        int digits = name.length();
        while (digits > 0 && HexFormat.isHexDigit(name.charAt(digits - 1))) {
            digits--;
        }
        return digits < name.length() && name.startsWith("+0x", digits - 3);
    }
}
