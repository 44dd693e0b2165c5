package offbox.viewer.flamechart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import offbox.analysis.ActivitySamples;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.profile.IntervalKind;
import offbox.profile.RecordedThread;

/** The threads from top to bottom, in lines of one height. It does not change with the zoom, so nothing jumps. */
final class ChartLayout {
    /** Beside a thread's name there must be room for the mark that unfolds it. */
    private static final int FEWEST_LINES = 2;

    /**
     * @param order the query by whose cost the threads are ordered
     * @param unfolded the tasks that show even their deepest stacks
     */
    record Key(ChartStacks.Key stacks, ThreadFilter threads, Query order, Set<Integer> unfolded) {}

    /**
     * One thread: its lanes of spans and calls, then its frames from the root down.
     *
     * @param rareDepth how many more lines its deepest stack needs than its usual ones
     */
    record Section(
            ThreadRows rows,
            RecordedThread thread,
            List<ThreadRows.Lane> lanes,
            int firstLine,
            int depth,
            int rareDepth) {
        int firstFrameLine() {
            return firstLine + lanes.size();
        }

        /** An empty line parts it from the next. */
        int endLine() {
            return firstLine + Math.max(FEWEST_LINES, lanes.size() + depth) + 1;
        }
    }

    final Key key;
    final ChartStacks stacks;
    final List<Section> sections = new ArrayList<>();

    ChartLayout(Key key, ChartStacks stacks) {
        this.key = key;
        this.stacks = stacks;
        long[] costs = ActivitySamples.costs(key.stacks().analyzer(), key.order());
        List<ThreadRows> kept = stacks.threads.stream()
                .filter(rows -> rows.entries
                        .intStream()
                        .anyMatch(entry ->
                                key.threads().keeps(stacks.profile.threads().get(entry))))
                .sorted(Comparator.comparingLong(rows -> -rows.entries
                        .intStream()
                        .mapToLong(entry -> costs[entry])
                        .sum()))
                .toList();
        for (ThreadRows rows : kept) {
            RecordedThread thread = rows.thread(stacks.profile);
            List<ThreadRows.Lane> lanes = rows.lanes.stream()
                    .filter(lane -> !lane.table().kind().isOffCpu())
                    .sorted(Comparator.comparing(lane -> lane.table().kind() == IntervalKind.SYSCALL))
                    .toList();
            int usual = stacks.usualDepth(rows);
            int deepest = stacks.deepest(rows);
            sections.add(new Section(
                    rows,
                    thread,
                    lanes,
                    lines(),
                    key.unfolded().contains(thread.task()) ? deepest : usual,
                    deepest - usual));
        }
    }

    int lines() {
        return sections.isEmpty() ? 0 : sections.get(sections.size() - 1).endLine();
    }

    /** Those that have any line from {@code first} up to but not including {@code end}. */
    List<Section> between(int first, int end) {
        return sections.stream()
                .filter(section -> section.endLine() > first && section.firstLine() < end)
                .toList();
    }

    /** By an index into the profile's threads. */
    Optional<Section> sectionOf(int entry) {
        return sections.stream()
                .filter(section -> section.rows().entries.contains(entry))
                .findFirst();
    }
}
