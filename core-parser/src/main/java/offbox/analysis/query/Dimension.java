package offbox.analysis.query;

import java.util.Locale;

/** What the rows of a cost table are told apart by. */
public enum Dimension {
    SYMBOL,
    DSO,
    SRCFILE,
    SRCLINE,
    COMM,
    PID,
    TID,
    CPU;

    /** The value of --sort, and the key in JSON. */
    public String flag() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it is a property of frames, and not of whole samples. */
    public boolean ofFrames() {
        return compareTo(SRCLINE) <= 0;
    }

    public boolean ofSource() {
        return this == SRCFILE || this == SRCLINE;
    }
}
