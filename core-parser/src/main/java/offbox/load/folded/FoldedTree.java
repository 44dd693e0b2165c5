package offbox.load.folded;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import offbox.diagnostics.Diagnostic;
import offbox.load.imported.NamedFrames;
import offbox.load.imported.UnitlessCounts;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;

/** The lines of folded stacks as a tree of names. Only the whole tree tells whether its roots are threads. */
final class FoldedTree {
    private static final int NONE = StackTable.NONE;

    /** How flamegraph.pl's collapsers mark a frame: kernel, JIT, inlined, waker; 0 and 1 are tiers of a JVM. */
    private static final String SUFFIXES = "kjiw01";

    private static final int SUFFIX_LENGTH = "_[k]".length();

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

    /** The nodes at which lines end, and the sum of each one's lines. */
    private final IntArrayList leaves = new IntArrayList();

    private final List<BigDecimal> counts = new ArrayList<>();
    private final Int2IntOpenHashMap rowOfLeaf = new Int2IntOpenHashMap();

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
        int leaf = node == NONE ? child(NONE, Function.UNKNOWN.name()) : node;
        int row = rowOfLeaf.getOrDefault(leaf, NONE);
        if (row == NONE) {
            rowOfLeaf.put(leaf, leaves.size());
            leaves.add(leaf);
            counts.add(count);
        } else {
            counts.set(row, counts.get(row).add(count));
        }
    }

    /** Throws {@link ArithmeticException} if the counts overflow. */
    Profile toProfile(List<Diagnostic> notes) {
        nodeIds.clear();
        nodeIds.trim();
        boolean threadRoots = rootsAreThreads();
        List<RecordedThread> threads = new ArrayList<>();
        if (!threadRoots) {
            threads.add(new RecordedThread(0, 0, 0, "", "", ""));
        }
        NamedFrames frames = new NamedFrames();
        int[] frameOfName = new int[names.size()];
        Arrays.fill(frameOfName, NONE);
        int[] stackOf = new int[parents.size()];
        int[] threadOf = new int[parents.size()];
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
            if (frameOfName[name] == NONE) {
                frameOfName[name] = frame(names.get(name), frames);
            }
            threadOf[node] = parent == NONE ? 0 : threadOf[parent];
            stackOf[node] = frames.stack(parent == NONE ? NONE : stackOf[parent], frameOfName[name]);
        }

        UnitlessCounts unitless = new UnitlessCounts(counts);
        unitless.addNotesTo(notes);
        SampleTable.Builder samples = new SampleTable.Builder(leaves.size());
        long total = 0;
        for (int row = 0; row < leaves.size(); row++) {
            int leaf = leaves.getInt(row);
            long count = unitless.whole(counts.get(row));
            total = Math.addExact(total, count);
            int stack = frames.orUnknown(stackOf[leaf]);
            samples.add(0, threadOf[leaf], SampleTable.NO_CPU, 0, count, stack, frames.quality(stack));
        }
        return frames.toProfile(RecordingInfo.UNKNOWN, samples.build())
                .events(List.of(unitless.event()))
                .threads(threads)
                .diagnostics(notes)
                .build();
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

    /** A function that is compiled at run time in one place is the same where it is inlined or interpreted. */
    private int frame(String written, NamedFrames frames) {
        int bare = written.length() - SUFFIX_LENGTH;
        boolean marked = bare > 0
                && written.startsWith("_[", bare)
                && written.endsWith("]")
                && SUFFIXES.indexOf(written.charAt(bare + 2)) >= 0;
        char suffix = marked ? written.charAt(bare + 2) : ' ';
        String name = marked ? written.substring(0, bare) : written;
        boolean jit = nameIds.containsKey(name + "_[j]")
                || nameIds.containsKey(name + "_[1]")
                || nameIds.containsKey(name + "_[0]");
        int binary = frames.binary(suffix == 'k' ? NamedFrames.KERNEL : jit ? "[JIT]" : "", null);
        return frames.frame(
                new StackFrame(frames.function(name, name, binary), 0, suffix == 'i', false, null, 0), binary);
    }
}
