package offbox.analysis.query;

import offbox.profile.Event;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Says what a recording lacks for a question, and the command that would record it. */
public final class Evidence {
    private static final String FOR_CAUSES = "offbox record --causes -- COMMAND";

    private Evidence() {}
    /** Null if it has intervals of this kind. */
    public static @Nullable String lacking(Profile profile, IntervalKind kind) {
        return profile.intervals(kind).size() > 0
                ? null
                : "The recording has no " + kind.evidence() + "; record with: " + kind.howToRecord();
    }
    /** Null if it has the events that give this label, even if no row turned out to have it. */
    public static @Nullable String lacking(Profile profile, LabelKey key) {
        if (profile.has(key)) {
            return null;
        }
        if (key.equals(LabelKeys.SPAN_NAME)) {
            return lacking(profile, IntervalKind.SPAN);
        }
        if (key.equals(LabelKeys.CORE_TYPE)) {
            return "The recording has no samples from different kinds of core; leave out --core-type.";
        }
        if (key.equals(LabelKeys.DATA_SOURCE)) {
            return "The recording has no memory accesses; record with: " + CostKind.WEIGHT.howToRecord();
        }
        boolean calls = profile.syscalls().size() > 0;
        boolean waits = profile.waits().size() > 0;
        if (key.equals(LabelKeys.TARGET) && !calls) {
            return refusal("system calls", "which files and sockets were used");
        }
        if (key.equals(LabelKeys.LOCK) && !(calls && waits)) {
            return refusal(calls ? "context switches" : "system calls", "which locks were waited for");
        }
        if (key.equals(LabelKeys.WAKER) && !(waits && hasWakeups(profile))) {
            return refusal(waits ? "wake-ups" : "context switches", "who waited for whom");
        }
        return null;
    }
    /** Null if nothing is missing for following wake-ups, or for a filter by a label. */
    static @Nullable String lacking(Profile profile, CostKind cost, Filter filter) {
        String lack = cost == CostKind.CRITICAL_PATH ? lacking(profile, LabelKeys.WAKER) : null;
        for (LabelFilter label : filter.labels()) {
            lack = lack != null ? lack : lacking(profile, label.key());
        }
        return lack;
    }

    private static boolean hasWakeups(Profile profile) {
        for (Event event : profile.events()) {
            if (event.name().contains("sched_wak")) {
                return true;
            }
        }
        return false;
    }

    private static String refusal(String missing, String question) {
        return "The recording has no " + missing + ", so it cannot tell " + question + "; record with: " + FOR_CAUSES;
    }
}
