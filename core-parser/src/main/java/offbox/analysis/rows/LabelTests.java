package offbox.analysis.rows;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.query.LabelFilter;
import offbox.profile.LabelColumn;
import offbox.profile.LabelColumns;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;

/** A query's filters by label, as look-up tables for one table's rows. */
final class LabelTests {
    private final LabelColumn[] columns;

    /** By code plus one. */
    private final IdSet[] passing;

    /** @param declared the keys by which the table is filtered even if none of its rows has them */
    LabelTests(List<LabelFilter> filters, LabelColumns labels, List<LabelKey> declared) {
        List<LabelFilter> acting = new ArrayList<>();
        for (LabelFilter filter : filters) {
            // A row's own span is only the innermost, so it is SpanCover that knows which rows lie in others.
            boolean present = labels.has(filter.key()) && !filter.key().equals(LabelKeys.SPAN_NAME);
            if (present || declared.contains(filter.key())) {
                acting.add(filter);
            }
        }
        columns = new LabelColumn[acting.size()];
        passing = new IdSet[columns.length];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = labels.column(acting.get(index).key());
            BitSet texts = acting.get(index).passing(columns[index].texts());
            BitSet shifted = new BitSet();
            shifted.set(0, acting.get(index).key().match() == LabelKey.Match.ABSENT);
            for (int code = texts.nextSetBit(0); code >= 0; code = texts.nextSetBit(code + 1)) {
                shifted.set(code + 1);
            }
            passing[index] = IdSet.of(shifted, columns[index].texts().size() + 1);
        }
    }

    boolean isOpen() {
        return columns.length == 0;
    }

    /** 1 if the row passes, else 0. */
    int bit(int row) {
        int bit = 1;
        for (int index = 0; index < columns.length; index++) {
            bit &= passing[index].bit(columns[index].code(row) + 1);
        }
        return bit;
    }

    void applyTo(RowMask kept) {
        for (int index = 0; index < columns.length; index++) {
            LabelColumn column = columns[index];
            IdSet codes = passing[index];
            if (!codes.isOpen()) {
                kept.keep((from, to) -> having(column, codes, from, to));
            }
        }
    }

    private static long having(LabelColumn column, IdSet codes, int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= (long) codes.bit(column.code(row) + 1) << row;
        }
        return bits;
    }
}
