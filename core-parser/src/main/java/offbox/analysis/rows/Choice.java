package offbox.analysis.rows;

import offbox.profile.SampleTable;
import offbox.profile.Stretches;

/** Which samples a selection has, and which intervals or pieces of the critical path. */
record Choice(RowMask samples, RowMask stretches) {
    int size() {
        return samples.count() + stretches.count();
    }

    long bytes() {
        return samples.bytes() + stretches.bytes();
    }

    Choice without(Choice other) {
        return new Choice(samples.without(other.samples), stretches.without(other.stretches));
    }

    /** In time order: a sample's row as it is, and the complement of a stretch's. */
    int[] ids(SampleTable sampleTable, Stretches stretchTable) {
        int[] sampleRows = samples.rows();
        int[] stretchRows = stretches.rows();
        if (stretchRows.length == 0) {
            return sampleRows;
        }
        int[] ids = sampleRows.length == 0 ? stretchRows : new int[sampleRows.length + stretchRows.length];
        int sample = 0;
        int size = 0;
        for (int row : stretchRows) {
            while (sample < sampleRows.length && sampleTable.time(sampleRows[sample]) < stretchTable.start(row)) {
                ids[size++] = sampleRows[sample++];
            }
            ids[size++] = ~row;
        }
        System.arraycopy(sampleRows, sample, ids, size, sampleRows.length - sample);
        return ids;
    }
}
