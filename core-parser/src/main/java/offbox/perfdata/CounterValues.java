package offbox.perfdata;

import offbox.bytes.Bytes;

/** The READ field of a sample: the running totals of one event or of all members of its group. */
public final class CounterValues {
    static final long WITH_ID = 1 << 2;

    private static final long WITH_TIMES = 0b11;
    private static final long GROUP = 1 << 3;
    private static final long WITH_LOST = 1 << 4;

    private final Bytes field;
    private final long format;

    public CounterValues(Bytes field, EventAttr attr) {
        this.field = field;
        this.format = attr.readFormat;
    }

    /** The field's length in words, given its first word. */
    static long words(long format, long first) {
        long members = (format & GROUP) != 0 ? Math.min(first & Long.MAX_VALUE, 1 << 16) : 1;
        return Long.bitCount(format & (GROUP | WITH_TIMES)) + members * wordsPerMember(format);
    }

    /** The field may be followed by other bytes; this is where they start. */
    public int byteSize() {
        return (int) (8 * words(format, field.u64(0)));
    }

    public int size() {
        return isGroup() ? (int) field.u64(0) : 1;
    }

    public long total(int member) {
        return field.u64(isGroup() ? memberOffset(member) : 0);
    }

    public long id(int member) {
        return field.u64(isGroup() ? memberOffset(member) + 8 : memberOffset(0));
    }

    private long memberOffset(int member) {
        return 8L * (1 + Long.bitCount(format & WITH_TIMES) + (long) member * wordsPerMember(format));
    }

    private static int wordsPerMember(long format) {
        return 1 + Long.bitCount(format & (WITH_ID | WITH_LOST));
    }

    private boolean isGroup() {
        return (format & GROUP) != 0;
    }
}
