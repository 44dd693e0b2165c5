package offbox.viewer.state;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import offbox.profile.IntervalKind;
import org.jspecify.annotations.Nullable;

/** The panes of a recording, in the order of their tabs. */
public enum PaneId {
    OVERVIEW("Overview"),
    FLAME("Flame graph"),
    TREE("Call tree"),
    FUNCTIONS("Functions"),
    SYSCALLS("Syscalls"),
    HEATMAP("Heat map"),
    SOURCE("Source"),
    SYMBOLS("Symbols");

    private final String title;

    PaneId(String title) {
        this.title = title;
    }

    public static Optional<PaneId> named(String optionName) {
        return Arrays.stream(values())
                .filter(pane -> pane.optionName().equals(optionName))
                .findFirst();
    }

    /** The pane that lists the intervals of a kind, if there is one. */
    public static Optional<PaneId> listing(@Nullable IntervalKind kind) {
        return kind == null ? Optional.empty() : named(kind.key());
    }

    public String title() {
        return title;
    }

    /** As --view spells it. */
    public String optionName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
