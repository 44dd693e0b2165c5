package offbox.analysis.rows;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKey;

/** Numbers the texts of a label in alphabetical order, alike for samples and intervals. A row without it has 0. */
final class LabelRanks {
    private final LabelColumn ofSamples;
    private final LabelColumn ofIntervals;
    private final List<String> sorted;

    /** By code plus one. */
    private final int[] sampleRanks;

    private final int[] intervalRanks;
    /** Those of the samples, ascending; they come after the texts. */
    private final long[] addresses;

    LabelRanks(LabelKey key, SelectedRows rows) {
        ofSamples = rows.profile().samples().labels().column(key);
        ofIntervals = rows.intervals().label(key);
        Set<String> texts = new TreeSet<>(ofSamples.texts());
        texts.addAll(ofIntervals.texts());
        texts.add("");
        sorted = List.copyOf(texts);
        sampleRanks = ranks(ofSamples);
        intervalRanks = ranks(ofIntervals);
        addresses = IntStream.range(
                        0,
                        key.type() == LabelKey.Type.ADDRESS
                                ? rows.profile().samples().size()
                                : 0)
                .filter(ofSamples::has)
                .mapToLong(ofSamples::number)
                .sorted()
                .distinct()
                .toArray();
    }

    private int[] ranks(LabelColumn column) {
        int[] ranks = new int[column.texts().size() + 1];
        for (int code = 1; code < ranks.length; code++) {
            ranks[code] = Collections.binarySearch(sorted, column.texts().get(code - 1));
        }
        return ranks;
    }

    int slots() {
        return sorted.size() + addresses.length;
    }

    /** Of a row among the samples, or else among the intervals. */
    int of(boolean sample, int row) {
        if (addresses.length > 0 && sample && ofSamples.has(row)) {
            return sorted.size() + Arrays.binarySearch(addresses, ofSamples.number(row));
        }
        return sample ? sampleRanks[ofSamples.code(row) + 1] : intervalRanks[ofIntervals.code(row) + 1];
    }

    String text(int rank) {
        return rank < sorted.size() ? sorted.get(rank) : "0x" + Long.toHexString(addresses[rank - sorted.size()]);
    }
}
