package offbox.analysis.query;

import java.util.List;
import java.util.Locale;

/** What stands between a tree's root and the stacks. */
public enum Split {
    NONE,
    PROCESS,
    THREAD,
    /** By thread name, so that the threads of a pool stay together. */
    COMM,
    CPU;

    /** The value of --split. */
    public String flag() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<Dimension> dimensions() {
        return switch (this) {
            case NONE -> List.of();
            case PROCESS -> List.of(Dimension.PID);
            case THREAD -> List.of(Dimension.TID);
            case COMM -> List.of(Dimension.COMM);
            case CPU -> List.of(Dimension.CPU);
        };
    }
}
