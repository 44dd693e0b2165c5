package offbox.viewer.state;

import java.util.List;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** Says why a query has no rows, and offers the way out. */
public final class NothingToShow {
    private NothingToShow() {}

    /** The query without its filters and transforms. */
    public static Query unfiltered(Query query) {
        return query.withFilter(Filter.NONE.withoutIdle(query.filter().setsIdleAside()))
                .withShape(query.shape().withTransforms(List.of()));
    }

    public static EmptyState of(RecordingState state) {
        Query query = state.query();

        if (query.equals(unfiltered(query)) && query.filter().setsIdleAside()) {
            return new EmptyState(
                            Feather.COFFEE,
                            "Nothing but idle time",
                            "No thread was held up: each wait was one for work, or a pause.")
                    .action("Show idle time", () -> state.update(now -> now.withFilter(Filter.NONE)));
        }
        if (query.equals(unfiltered(query))) {
            return state.profile().partial()
                    ? new EmptyState(
                            Feather.LOADER, "Nothing yet", "The part of the recording that was read has no samples.")
                    : new EmptyState(
                                    Feather.INBOX,
                                    "The recording has no samples",
                                    "The program may have ended before the first one. Record for longer, or at a higher rate:")
                            .command("perf record -F 4000 --call-graph dwarf -- COMMAND");
        }
        EmptyState empty = new EmptyState(
                Feather.FILTER, "Nothing passes the filters", "Remove a filter above, or take the last step back.");
        return state.history().canUndo().get()
                ? empty.action("Undo", state.history()::undo)
                : empty.action("Remove all filters", () -> state.update(NothingToShow::unfiltered));
    }
}
