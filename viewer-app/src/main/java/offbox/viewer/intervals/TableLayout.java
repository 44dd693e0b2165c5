package offbox.viewer.intervals;

import java.util.List;
import offbox.analysis.query.Query;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;

/** The tables in which intervals can be listed. */
enum TableLayout {
    BY_NAME("By name"),
    BY_FUNCTION("By function"),
    BY_LOCK("By lock"),
    BY_TARGET("By target"),
    BY_THREAD("By thread"),
    EACH("Each");

    private final String title;

    TableLayout(String title) {
        this.title = title;
    }

    /** Those of a kind of interval, the first to be shown first. */
    static List<TableLayout> of(IntervalKind kind) {
        return switch (kind) {
            case SYSCALL -> List.of(BY_NAME, BY_TARGET, BY_THREAD, EACH);
            case WAIT -> List.of(BY_FUNCTION, BY_LOCK, BY_TARGET, BY_THREAD, EACH);
            case SPAN -> List.of(BY_NAME, BY_THREAD, EACH);
        };
    }

    /** The one that suits a query: a filter by lock or target asks about that. */
    static TableLayout suiting(IntervalKind kind, Query query) {
        List<TableLayout> offered = of(kind);
        TableLayout asked = query.filter().has(LabelKeys.LOCK)
                ? BY_LOCK
                : query.filter().has(LabelKeys.TARGET) ? BY_TARGET : offered.get(0);
        return offered.contains(asked) ? asked : offered.get(0);
    }

    String title(IntervalKind kind) {
        return this == EACH ? title + " " + kind.noun() : title;
    }
}
