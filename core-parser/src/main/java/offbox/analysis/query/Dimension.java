package offbox.analysis.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import org.jspecify.annotations.Nullable;

/** What the rows of a cost table are told apart by: a property of frames, of threads, or a label. */
public record Dimension(Kind kind, @Nullable LabelKey label) {
    public static final Dimension SYMBOL = new Dimension(Kind.SYMBOL, null);
    public static final Dimension DSO = new Dimension(Kind.DSO, null);
    public static final Dimension SRCFILE = new Dimension(Kind.SRCFILE, null);
    public static final Dimension SRCLINE = new Dimension(Kind.SRCLINE, null);
    public static final Dimension COMM = new Dimension(Kind.COMM, null);
    public static final Dimension PID = new Dimension(Kind.PID, null);
    public static final Dimension TID = new Dimension(Kind.TID, null);
    public static final Dimension CPU = new Dimension(Kind.CPU, null);

    public enum Kind {
        SYMBOL("Function"),
        DSO("Binary"),
        SRCFILE("File"),
        SRCLINE("Line"),
        COMM("Thread name"),
        PID("Process"),
        TID("Thread"),
        CPU("CPU"),
        LABEL("");

        private final String title;

        Kind(String title) {
            this.title = title;
        }
    }

    public static Dimension of(LabelKey label) {
        return new Dimension(Kind.LABEL, label);
    }

    /** What --sort takes. */
    public static List<Dimension> all() {
        List<Dimension> all = new ArrayList<>(List.of(SYMBOL, DSO, SRCFILE, SRCLINE, COMM, PID, TID, CPU));
        for (LabelKey key : LabelKeys.all()) {
            if (key.splits()) {
                all.add(of(key));
            }
        }
        return all;
    }

    /** The value of --sort. */
    public String flag() {
        return label != null ? label.name() : kind.name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return label != null ? label.title() : kind.title;
    }

    /** Whether it is a property of frames, and not of whole samples. */
    public boolean ofFrames() {
        return kind.compareTo(Kind.SRCLINE) <= 0;
    }

    public boolean ofSource() {
        return kind == Kind.SRCFILE || kind == Kind.SRCLINE;
    }

    // Written out, since the generated ones are slow to start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Dimension that && kind == that.kind && Objects.equals(label, that.label);
    }

    @Override
    public int hashCode() {
        return 31 * kind.ordinal() + Objects.hashCode(label);
    }
}
