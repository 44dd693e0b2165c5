package offbox.annotate.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds for each line of a text its partner in an older version. */
final class LinePartners {
    private static final int NONE = -1;
    private static final Pattern WORD = Pattern.compile("\\w+|\\S");
    /** A brace or an "else" that turns up elsewhere has not moved there. */
    private static final int SHORTEST_MOVED = 8;
    /** The share of their words that an edited line keeps. */
    private static final double LEAST_LIKENESS = 0.4;

    private static final int MOST_TRIED_PAIRS = 250_000;

    private final List<String> before;
    private final List<String> after;
    private final int[] partners;
    private final BitSet taken = new BitSet();
    private final BitSet moved = new BitSet();
    private final List<AbstractDelta<String>> edits = new ArrayList<>();

    /** Pairs the equal lines that have kept their order. */
    LinePartners(List<String> before, List<String> after) {
        this.before = before;
        this.after = after;
        partners = new int[after.size()];
        Arrays.fill(partners, NONE);
        for (AbstractDelta<String> delta : DiffUtils.diff(before, after, new MyersDiffWithLinearSpace<>(), null, true)
                .getDeltas()) {
            if (delta.getType() == DeltaType.EQUAL) {
                for (int at = 0; at < delta.getSource().size(); at++) {
                    pair(delta.getSource().getPosition() + at, delta.getTarget().getPosition() + at);
                }
            }
        }
        int from = 0;
        int to = 0;
        for (int line = 0; line <= partners.length; line++) {
            if (line == partners.length || partners[line] != NONE) {
                int end = line == partners.length ? before.size() : partners[line];
                if (from < end && to < line) {
                    edits.add(new ChangeDelta<>(
                            new Chunk<>(from, before.subList(from, end)), new Chunk<>(to, after.subList(to, line))));
                }
                from = end + 1;
                to = line + 1;
            }
        }
    }

    /** Also pairs the lines that have moved, and then those that were edited. */
    LinePartners withMovesAndEdits() {
        Map<String, List<Integer>> gone = new HashMap<>();
        for (int line = taken.nextClearBit(0); line < before.size(); line = taken.nextClearBit(line + 1)) {
            gone.computeIfAbsent(before.get(line), text -> new ArrayList<>()).add(line);
        }
        for (int line = 0; line < partners.length; line++) {
            List<Integer> twins = gone.getOrDefault(after.get(line), List.of());
            if (partners[line] == NONE && !twins.isEmpty() && after.get(line).length() >= SHORTEST_MOVED) {
                moved.set(line);
                pair(twins.remove(0), line);
            }
        }
        for (AbstractDelta<String> edit : edits) {
            pairAlike(
                    places(edit.getSource()).filter(line -> !taken.get(line)).toArray(),
                    places(edit.getTarget())
                            .filter(line -> partners[line] == NONE)
                            .toArray());
        }
        return this;
    }

    /** The things that the lines stand for, in the order of the side after, with what is gone where it stood. */
    <T> List<Aligned<T>> rows(List<T> older, List<T> newer) {
        int[] nextInOrder = new int[partners.length + 1];
        nextInOrder[partners.length] = older.size();
        for (int line = partners.length - 1; line >= 0; line--) {
            nextInOrder[line] = partners[line] == NONE || moved.get(line) ? nextInOrder[line + 1] : partners[line];
        }
        List<Aligned<T>> rows = new ArrayList<>();
        for (int line = 0, old = 0; line <= partners.length; line++) {
            for (; old < nextInOrder[line]; old++) {
                if (!taken.get(old)) {
                    rows.add(new Aligned<>(older.get(old), null));
                }
            }
            if (line < partners.length) {
                rows.add(new Aligned<>(partners[line] == NONE ? null : older.get(partners[line]), newer.get(line)));
            }
        }
        return rows;
    }

    /** Keeps their order, and makes the sum of the likenesses largest. */
    private void pairAlike(int[] older, int[] newer) {
        if (older.length == 1
                && newer.length == 1
                && !before.get(older[0]).isEmpty()
                && !after.get(newer[0]).isEmpty()) {
            pair(older[0], newer[0]);
            return;
        }
        if ((long) older.length * newer.length > MOST_TRIED_PAIRS) {
            return;
        }
        List<Set<String>> oldWords =
                Arrays.stream(older).mapToObj(line -> words(before.get(line))).toList();
        List<Set<String>> newWords =
                Arrays.stream(newer).mapToObj(line -> words(after.get(line))).toList();
        double[][] best = new double[older.length + 1][newer.length + 1];
        for (int old = older.length - 1; old >= 0; old--) {
            for (int line = newer.length - 1; line >= 0; line--) {
                double likeness = likeness(oldWords.get(old), newWords.get(line));
                best[old][line] = Math.max(
                        Math.max(best[old + 1][line], best[old][line + 1]),
                        likeness >= LEAST_LIKENESS ? likeness + best[old + 1][line + 1] : 0);
            }
        }
        for (int old = 0, line = 0; old < older.length && line < newer.length; ) {
            if (best[old][line] == best[old + 1][line]) {
                old++;
            } else if (best[old][line] == best[old][line + 1]) {
                line++;
            } else {
                pair(older[old++], newer[line++]);
            }
        }
    }

    private void pair(int old, int line) {
        partners[line] = old;
        taken.set(old);
    }

    private static IntStream places(Chunk<String> chunk) {
        return IntStream.range(chunk.getPosition(), chunk.getPosition() + chunk.size());
    }

    private static Set<String> words(String line) {
        return WORD.matcher(line).results().map(MatchResult::group).collect(Collectors.toSet());
    }

    private static double likeness(Set<String> one, Set<String> other) {
        return 2.0 * (double) one.stream().filter(other::contains).count() / Math.max(1, one.size() + other.size());
    }
}
