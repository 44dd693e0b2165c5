package offbox.viewer.state;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** The panes of a recording, in the order of their tabs. */
public enum PaneId {
    OVERVIEW("Overview", "1"),
    FLAME("Flame graph", "2"),
    CHART("Flame chart", "9"),
    TREE("Call tree", "3"),
    FUNCTIONS("Functions", "4"),
    SPANS("Spans", "Shift+S"),
    WAITS("Waits", "Shift+W"),
    SYSCALLS("Syscalls", "5"),
    HEATMAP("Heat map", "6"),
    SOURCE("Source", "7"),
    SYMBOLS("Symbols", "8");

    private final String title;
    private final String key;

    PaneId(String title, String key) {
        this.title = title;
        this.key = key;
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

    /** The keys that bring it into view. */
    public String shortcut() {
        return "Shortcut+" + key;
    }

    /** As --view spells it. */
    public String optionName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether a recording has anything to show in it. */
    public boolean isFilledBy(Profile profile) {
        return switch (this) {
            case OVERVIEW, FLAME, TREE, FUNCTIONS -> true;
            case CHART, HEATMAP -> profile.hasTimes();
            case SPANS -> profile.spans().size() > 0;
            case WAITS -> profile.waits().size() > 0;
            case SYSCALLS -> profile.syscalls().size() > 0;
            case SYMBOLS -> !profile.binaries().isEmpty();
            case SOURCE ->
                !profile.binaries().isEmpty()
                        || profile.stacks().frames().stream().anyMatch(frame -> frame.file() != null);
        };
    }
}
