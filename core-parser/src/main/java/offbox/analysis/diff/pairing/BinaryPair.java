package offbox.analysis.diff.pairing;

import java.util.Objects;
import offbox.analysis.query.Side;
import offbox.binaries.Binary;
import org.jspecify.annotations.Nullable;

/**
 * The same program or library in both recordings, or one that only one of them has.
 *
 * @param lacksNames the side that cannot name code which the other can; the binary is then compared as a whole
 */
public record BinaryPair(
        @Nullable Binary before,
        @Nullable Binary after,
        @Nullable Side lacksNames) {
    /** The binary that stands for the pair: that of the after side, if it has one. */
    public Binary shown() {
        return after != null ? after : Objects.requireNonNull(before);
    }

    public @Nullable Binary of(Side side) {
        return side == Side.BEFORE ? before : after;
    }
}
