package offbox.load.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import offbox.profile.SampleTable;

/**
 * The first line of a sample: "NAME PID/TID [CPU] MODE TIME: PERIOD EVENT: REST", of which any part may be left out.
 * A thread's name can be anything, so the line is read outwards from its time or its event.
 */
final class ScriptHeading {
    static final long NO_PERIOD = -1;
    static final int NO_PID = Integer.MIN_VALUE;

    private static final int MOST_WORDS = 16;
    private static final int LONGEST_NUMBER = 19;

    /** perf prints a period in ten columns after a blank, and a tid in seven at most. */
    private static final int PERIOD_COLUMNS = 11;

    private static final String MODE_LETTERS = "KUHGgMESp";
    private static final byte[] RECORD = "PERF_RECORD_".getBytes(UTF_8);

    int nameStart;
    int nameEnd;
    boolean hasIds;
    int pid;
    int tid;
    int cpu;
    boolean hasTime;

    /** Negative for the made-up time of the sums of perf record --off-cpu. */
    long time;

    long period;
    int eventStart;
    int eventEnd;

    /** The line is one of perf's side records, which starts at {@link #rest}. */
    boolean isRecord;

    int rest;

    private final int[] starts = new int[MOST_WORDS];
    private final int[] ends = new int[MOST_WORDS];
    private byte[] line = {};
    private int lineEnd;
    private int words;

    /** False if the line has neither a time nor an event; what it has of the other parts is still read. */
    boolean parse(byte[] bytes, int start, int end) {
        line = bytes;
        lineEnd = end;
        words = 0;
        ends[0] = start;
        hasIds = hasTime = isRecord = false;
        pid = NO_PID;
        tid = 0;
        cpu = SampleTable.NO_CPU;
        period = NO_PERIOD;
        time = 0;
        eventStart = eventEnd = rest = end;
        int event = -1;
        for (int word = 0; hasWord(word); word++) {
            if (line[ends[word] - 1] == ':' && readTime(word)) {
                readThread(word);
                readAfterTime(word + 1);
                return true;
            }
            boolean plausible =
                    word > 0 ? endsNumbers(word - 1) || !hasWord(word + 1) : !hasWord(1) && line[starts[0]] >= 'a';
            event = event < 0 && line[ends[word] - 1] == ':' && plausible && !isNumber(starts[word], ends[word] - 1)
                    ? word
                    : event;
        }
        int before = event < 0 ? words : event;
        if (before >= 2
                && ends[before - 1] - ends[before - 2] >= PERIOD_COLUMNS
                && isNumber(starts[before - 1], ends[before - 1])) {
            before--;
            period = number(starts[before], ends[before]);
        }
        readThread(before);
        if (event >= 0) {
            readEvent(event);
        }
        return event >= 0;
    }

    /** Words are found as they are asked for. */
    private boolean hasWord(int word) {
        if (word < words) {
            return true;
        }
        int at = ends[Math.max(0, words - 1)];
        while (at < lineEnd && (line[at] == ' ' || line[at] == '\t')) {
            at++;
        }
        if (at == lineEnd || words == MOST_WORDS) {
            return false;
        }
        starts[words] = at;
        while (at < lineEnd && line[at] != ' ' && line[at] != '\t') {
            at++;
        }
        ends[words++] = at;
        return true;
    }

    private boolean endsNumbers(int word) {
        byte last = line[ends[word] - 1];
        return last == ']' || isDigit(last);
    }

    private boolean readTime(int word) {
        int point = indexOf('.', word);
        int end = ends[word] - 1;
        int decimals = end - point - 1;
        if (point < 0
                || decimals < 1
                || decimals >= LONGEST_NUMBER
                || !isNumber(starts[word], point)
                || !isNumber(point + 1, end)) {
            return false;
        }
        long seconds = number(starts[word], point);
        long nanos = number(point + 1, end);
        for (; decimals < 9; decimals++) {
            nanos *= 10;
        }
        time = seconds >= Long.MAX_VALUE / 2_000_000_000 ? -1 : seconds * 1_000_000_000 + nanos;
        if (decimals > 9 && time >= 0) {
            // With --ns, a 32-bit perf takes only the low half of the whole seconds off the nanoseconds.
            time = nanos + (seconds * 1_000_000_000 & 0xffffffffL);
        }
        hasTime = decimals == 9 || time / 1_000_000_000 == seconds;
        time = hasTime ? time : 0;
        return hasTime;
    }

    private void readAfterTime(int first) {
        int word = first;
        if (!hasWord(word)) {
            return;
        }
        int start = starts[word];
        isRecord = line[start] == 'P'
                && Arrays.equals(line, start, Math.min(lineEnd, start + RECORD.length), RECORD, 0, RECORD.length);
        // Without an event, an address of decimal digits may stand here, in more columns.
        if (isNumber(start, ends[word])
                && (ends[word] - ends[word - 1] < ScriptFrames.ADDRESS_COLUMNS
                        || (hasWord(word + 1) && line[ends[word + 1] - 1] == ':'))) {
            period = number(start, ends[word++]);
        }
        rest = isRecord ? start : ends[word - 1];
        if (!isRecord && hasWord(word) && line[ends[word] - 1] == ':') {
            readEvent(word);
        }
    }

    private void readEvent(int word) {
        eventStart = starts[word];
        eventEnd = ends[word] - 1;
        rest = ends[word];
    }

    /** Reads the words before this one, from the right. */
    private void readThread(int after) {
        int word = after - 1;
        if (word >= 2
                && indexOf(':', word) > 0
                && indexOf('-', word - 1) == starts[word - 1] + 4
                && endsNumbers(word - 2)) {
            word -= 2; // the date and the time of day
        }
        if (word >= 1 && isMode(word) && endsNumbers(word - 1)) {
            word--;
        }
        if (word >= 0
                && line[starts[word]] == '['
                && line[ends[word] - 1] == ']'
                && isId(starts[word] + 1, ends[word] - 1)) {
            int number = id(starts[word] + 1, ends[word] - 1);
            cpu = number > Short.MAX_VALUE ? SampleTable.NO_CPU : number;
            word--;
        }
        if (word >= 0) {
            int slash = indexOf('/', word);
            int tidStart = slash < 0 ? starts[word] : slash + 1;
            hasIds = isId(tidStart, ends[word]) && (slash < 0 || isId(starts[word], slash));
            if (hasIds) {
                pid = slash < 0 ? NO_PID : id(starts[word], slash);
                tid = id(tidStart, ends[word--]);
            }
        }
        nameStart = word < 0 ? lineEnd : starts[0];
        nameEnd = word < 0 ? lineEnd : ends[word];
    }

    private boolean isMode(int word) {
        for (int at = starts[word]; at < ends[word]; at++) {
            if (line[at] < 'A' || MODE_LETTERS.indexOf(line[at]) < 0) {
                return false;
            }
        }
        return true;
    }

    private int indexOf(char wanted, int word) {
        for (int at = starts[word]; at < ends[word]; at++) {
            if (line[at] == wanted) {
                return at;
            }
        }
        return -1;
    }

    private boolean isId(int start, int end) {
        return end - start < 10
                && (isNumber(start, end) || (end - start >= 2 && line[start] == '-' && isNumber(start + 1, end)));
    }

    /** The only negative id is -1. */
    private int id(int start, int end) {
        return line[start] == '-' ? -1 : (int) number(start, end);
    }

    private boolean isNumber(int start, int end) {
        for (int at = start; at < end; at++) {
            if (!isDigit(line[at])) {
                return false;
            }
        }
        return end > start && end - start <= LONGEST_NUMBER + 1;
    }

    private static boolean isDigit(byte letter) {
        return letter >= '0' && letter <= '9';
    }

    /** A number too large to be summed is capped. */
    private long number(int start, int end) {
        long value = 0;
        for (int at = start; at < end; at++) {
            value = value * 10 + line[at] - '0';
        }
        return end - start >= LONGEST_NUMBER ? 1L << 60 : value;
    }
}
