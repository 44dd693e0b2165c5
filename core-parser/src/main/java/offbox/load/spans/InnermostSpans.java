package offbox.load.spans;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/** Labels samples, system calls and waits with the name of the innermost span around them. */
public final class InnermostSpans {
    private InnermostSpans() {}

    public static Profile addTo(Profile profile) {
        if (profile.spans().size() == 0) {
            return profile;
        }
        SampleTable samples = profile.samples();
        Profile.Builder labelled = profile.toBuilder()
                .samples(samples.with(column(profile, samples.size(), samples::thread, samples::time)));
        for (IntervalTable table : profile.intervals()) {
            if (table.kind() != IntervalKind.SPAN) {
                labelled.intervals(table.with(column(profile, table.size(), table::thread, table::start)));
            }
        }
        return labelled.build();
    }

    private static LabelColumn column(
            Profile profile, int size, IntUnaryOperator threadOfRow, IntToLongFunction timeOfRow) {
        IntervalTable spans = profile.spans();
        LabelColumn.Builder names = new LabelColumn.Builder(LabelKeys.SPAN_NAME);
        Int2ObjectOpenHashMap<IntArrayList> openByTask = new Int2ObjectOpenHashMap<>();
        for (int row = 0, next = 0; row < size; row++) {
            long time = timeOfRow.applyAsLong(row);
            for (; next < spans.size() && spans.start(next) <= time; next++) {
                openByTask
                        .computeIfAbsent(
                                profile.threads().get(spans.thread(next)).task(), task -> new IntArrayList())
                        .add(next);
            }
            IntArrayList open = openByTask.get(
                    profile.threads().get(threadOfRow.applyAsInt(row)).task());
            while (open != null && !open.isEmpty() && spans.end(open.topInt()) <= time) {
                open.popInt();
            }
            if (open != null && !open.isEmpty()) {
                names.text(row, spans.name(open.topInt()));
            }
        }
        return names.build();
    }
}
