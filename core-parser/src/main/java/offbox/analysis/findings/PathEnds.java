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
import offbox.tasks.Cancellation;
import offbox.tasks.Sized;
import org.jspecify.annotations.Nullable;

/** The {@link PathEnd} of every stack of a profile. Equal ends share a number. */
final class PathEnds implements Sized {
    private static final int NO_FUNCTION = -1;

    private final List<PathEnd> ends = new ArrayList<>();
    /** By stack plus one. */
    private final int[] numbers;

    /** Without {@code myCode}, all code counts as the user's. */
    static PathEnds of(Analyzer analyzer, @Nullable MyCode myCode) {
        return analyzer.remember(PathEnds.class, myCode, () -> new PathEnds(analyzer, myCode));
    }

    private PathEnds(Analyzer analyzer, @Nullable MyCode myCode) {
        StackTable stacks = analyzer.profile().stacks();
        FunctionTable functions = analyzer.functions();
        OwnFrames own =
                new OwnFrames(stacks, functions, myCode == null ? new BitSet() : Ownership.foreign(functions, myCode));
        CodePlaces places = new CodePlaces(analyzer.profile());
        Object2IntOpenHashMap<PathEnd> known = new Object2IntOpenHashMap<>();
        String[] awaited =
                stacks.functions().stream().map(CriticalPath::awaitedThread).toArray(String[]::new);
        int[] lastHops = new int[stacks.size() + 1];
        lastHops[0] = NO_FUNCTION;
        numbers = new int[stacks.size() + 1];
        ends.add(new PathEnd("", "", ""));
        known.put(ends.get(0), 0);
        for (int stack = 0; stack < stacks.size(); stack++) {
            Cancellation.checkAt(stack);
            int id = stacks.frame(stack).function();
            int hop = awaited[id].isEmpty() ? lastHops[stacks.parent(stack) + 1] : id;
            lastHops[stack + 1] = hop;
            Function leaf = stacks.function(stack);
            PathEnd end = new PathEnd(
                    hop == NO_FUNCTION ? "" : awaited[hop],
                    places.endOf(own.of(stack)).name(),
                    leaf.namesInterval() ? leaf.name() : "");
            numbers[stack + 1] = known.getOrDefault(end, ends.size());
            if (numbers[stack + 1] == ends.size()) {
                known.put(end, ends.size());
                ends.add(end);
            }
        }
    }

    int numberOf(int stack) {
        return numbers[stack + 1];
    }

    PathEnd get(int number) {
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
    public long bytes() {
        return 4L * numbers.length + 32L * ends.size();
    }
}
