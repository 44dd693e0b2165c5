package offbox.analysis.rows;

import org.jspecify.annotations.Nullable;

/** A summation without settings, so that all of one class are equal. No record, whose equals is slow to link. */
abstract class FixedSummation implements Summation {
    private final int length;

    FixedSummation(int length) {
        this.length = length;
    }

    @Override
    public final int length() {
        return length;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof FixedSummation that && topic().equals(that.topic());
    }

    @Override
    public final int hashCode() {
        return topic().hashCode();
    }
}
