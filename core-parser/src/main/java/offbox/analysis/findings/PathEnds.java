package offbox.analysis.findings;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.CodePlaces;
import offbox.analysis.query.MyCode;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.Ownership;
import offbox.profile.Function;
import offbox.profile.StackTable;
import offbox.profile.causes.CriticalPath;
import offbox.tasks.Sized;
import org.jspecify.annotations.Nullable;

/** The {@link PathEnd}s of a profile's stacks, each found when it is first asked for. Equal ends share a number. */
final class PathEnds implements Sized {
    private final StackTable stacks;
    private final OwnFrames own;
    private final CodePlaces places;

    /** By frame, the thread that it waits for; empty for most. */
    private final String[] awaited;

    private final List<PathEnd> ends = new ArrayList<>();
    private final Object2IntOpenHashMap<PathEnd> known = new Object2IntOpenHashMap<>();

    /** By stack plus one, its number plus one. It is read without the lock. */
    private final int[] numbers;

    /** Without {@code myCode}, all code counts as the user's. */
    static PathEnds of(Analyzer analyzer, @Nullable MyCode myCode) {
        return analyzer.remember(PathEnds.class, myCode, () -> new PathEnds(analyzer, myCode));
    }

    private PathEnds(Analyzer analyzer, @Nullable MyCode myCode) {
        stacks = analyzer.profile().stacks();
        FunctionTable functions = analyzer.functions();
        own = new OwnFrames(stacks, functions, myCode == null ? new BitSet() : Ownership.foreign(functions, myCode));
        places = new CodePlaces(analyzer.profile());
        awaited = stacks.frames().stream()
                .map(frame -> CriticalPath.awaitedThread(functions.get(frame.function())))
                .toArray(String[]::new);
        numbers = new int[stacks.size() + 1];
    }

    int numberOf(int stack) {
        int found = numbers[stack + 1];
        return found > 0 ? found - 1 : find(stack);
    }

    private synchronized int find(int stack) {
        PathEnd end = stack == StackTable.NONE ? new PathEnd("", "", "") : endOf(stack);
        int number = known.getOrDefault(end, ends.size());
        if (number == ends.size()) {
            known.put(end, number);
            ends.add(end);
        }
        numbers[stack + 1] = number + 1;
        return number;
    }

    private PathEnd endOf(int stack) {
        String thread = "";
        for (int at = stack; at != StackTable.NONE && thread.isEmpty(); at = stacks.parent(at)) {
            thread = awaited[stacks.frameId(at)];
        }
        Function leaf = stacks.function(stack);
        return new PathEnd(thread, places.endOf(own.of(stack)).name(), leaf.namesInterval() ? leaf.name() : "");
    }

    synchronized PathEnd get(int number) {
        return ends.get(number);
    }

    /** The costs of the ends of some rows of the critical path. */
    Sums<PathEnd> sums(Int2LongMap timeByStack) {
        Sums<PathEnd> sums = new Sums<>();
        timeByStack
                .int2LongEntrySet()
                .forEach(entry -> sums.add(get(numberOf(entry.getIntKey())), entry.getLongValue()));
        return sums;
    }

    @Override
    public synchronized long bytes() {
        return 8L * numbers.length + 48L * ends.size();
    }
}
