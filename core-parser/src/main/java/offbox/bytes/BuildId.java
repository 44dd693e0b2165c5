package offbox.bytes;

import java.util.HexFormat;

/** The identity of one build of a binary, as lower-case hex. */
public record BuildId(String hex) {
    /** perf keeps at most 20 bytes of an id, and before 5.11 padded shorter ones with zeros. */
    private static final int RECORDED_DIGITS = 40;

    public static BuildId of(Bytes id) {
        return new BuildId(HexFormat.of().formatHex(id.copy(0, id.size())));
    }

    /** The same text for every form in which perf may have recorded this id. */
    public String comparable() {
        int length = hex.length();
        return length >= RECORDED_DIGITS
                ? hex.substring(0, RECORDED_DIGITS)
                : hex + "0".repeat(RECORDED_DIGITS - length);
    }

    public boolean matches(BuildId other) {
        return comparable().equals(other.comparable());
    }

    @Override
    public String toString() {
        return hex;
    }
}
