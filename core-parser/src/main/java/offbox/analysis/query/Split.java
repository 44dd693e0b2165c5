package offbox.analysis.query;

import java.util.ArrayList;
import java.util.List;
import offbox.profile.LabelKey;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** What stands between a tree's root and the stacks. */
public record Split(@Nullable Dimension by) {
    public static final Split NONE = new Split(null);
    public static final Split PROCESS = new Split(Dimension.PID);
    public static final Split THREAD = new Split(Dimension.TID);

    /** By thread name, so that the threads of a pool stay together. */
    public static final Split COMM = new Split(Dimension.COMM);

    public static final Split CPU = new Split(Dimension.CPU);

    /** What --split takes. */
    public static List<Split> all() {
        List<Split> all = new ArrayList<>(List.of(NONE, PROCESS, THREAD, COMM, CPU));
        for (Dimension dimension : Dimension.all()) {
            if (dimension.label() != null) {
                all.add(new Split(dimension));
            }
        }
        return all;
    }

    public boolean isNone() {
        return by == null;
    }

    /** Whether a profile has what it goes by. */
    public boolean suits(Profile profile) {
        LabelKey label = by == null ? null : by.label();
        return label == null || profile.has(label);
    }

    /** The value of --split. */
    public String flag() {
        if (by == null) {
            return "none";
        }
        return switch (by.kind()) {
            case PID -> "process";
            case TID -> "thread";
            default -> by.flag();
        };
    }

    public List<Dimension> dimensions() {
        return by == null ? List.of() : List.of(by);
    }
}
