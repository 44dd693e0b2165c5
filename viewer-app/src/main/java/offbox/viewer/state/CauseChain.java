package offbox.viewer.state;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.WaitReason;
import offbox.profile.causes.Cause;
import org.jspecify.annotations.Nullable;

/**
 * A wait, and the threads that account for the most of it.
 *
 * @param links the wait itself, then the thread that it waited for, then the one that this waited for, and so on
 */
public record CauseChain(Analyzer analyzer, List<Cause> links) {
    /** Of a wait, or of the longest wait in a span or a call; null if there is none. Not for the UI thread. */
    public static @Nullable CauseChain of(Analyzer analyzer, Selection.Interval interval) {
        IntervalTable waits = analyzer.profile().waits();
        int wait = interval.kind() == IntervalKind.WAIT ? interval.row() : longestWaitIn(analyzer.profile(), interval);
        if (wait == Cause.NO_WAIT) {
            return null;
        }
        Cause.Kind kind =
                WaitReason.of(waits, wait) == WaitReason.PREEMPTED ? Cause.Kind.PREEMPTED : Cause.Kind.WAITING;
        List<Cause> links = new ArrayList<>();
        links.add(new Cause(
                kind,
                waits.thread(wait),
                waits.start(wait),
                waits.end(wait),
                waits.stack(wait),
                wait,
                waits.length(wait)));
        links.addAll(analyzer.causes().chainOf(wait));
        return new CauseChain(analyzer, List.copyOf(links));
    }

    private static int longestWaitIn(Profile profile, Selection.Interval interval) {
        IntervalTable around = profile.intervals(interval.kind());
        IntervalTable waits = profile.waits();
        int task = profile.threads().get(around.thread(interval.row())).task();
        int longest = Cause.NO_WAIT;
        for (int wait = waits.firstRowAtOrAfter(around.start(interval.row()));
                wait < waits.size() && waits.start(wait) < around.end(interval.row());
                wait++) {
            if (profile.threads().get(waits.thread(wait)).task() == task
                    && (longest == Cause.NO_WAIT || waits.length(wait) > waits.length(longest))) {
                longest = wait;
            }
        }
        return longest;
    }

    public int size() {
        return links.size();
    }

    public Cause link(int link) {
        return links.get(link);
    }

    /** Never empty. */
    public TimeRange range(int link) {
        return TimeRange.onClock(
                profile(),
                link(link).start(),
                Math.max(link(link).start() + 1, link(link).end()));
    }

    public RecordedThread thread(int link) {
        return profile().threads().get(link(link).thread());
    }

    /** "running rebuild_index", "waiting in lookup_price for catalog_lock" */
    public String doing(int link) {
        Cause cause = link(link);
        String function = CodePlace.of(profile(), cause.stack()).name();
        String place = function.isEmpty() ? "" : " in " + function;
        return switch (cause.kind()) {
            case RUNNING -> ("running " + function).strip();
            case PREEMPTED -> "waiting for a CPU" + place;
            case WAITING -> verb(link) + place + awaited(cause.waitRow());
            case UNKNOWN ->
                cause.waitRow() == Cause.NO_WAIT
                        ? "doing what was not recorded"
                        : "waiting" + place + ", for an unknown cause";
        };
    }

    /** "refresher 14367 was running rebuild_index" */
    public String sentence(int link) {
        return thread(link).name() + " " + thread(link).tid() + " was " + doing(link);
    }

    /** Whether the recording could tell of any waker. */
    public boolean hasWakeUps() {
        return profile().waits().labels().has(LabelKeys.WAKER);
    }

    public Selection selection(int link) {
        Cause cause = link(link);
        return cause.waitRow() == Cause.NO_WAIT
                ? Selection.ofCaller(profile(), cause.stack(), new Selection.Stretch(cause.thread(), range(link)))
                : Selection.ofInterval(profile(), IntervalKind.WAIT, cause.waitRow());
    }

    /**
     * The wake-up that ended a link's wait, unless that came from the next link's thread. A lock, for one, is passed on
     * by threads that only queued for it too.
     */
    @Nullable
    Selection otherWaker(int link) {
        IntervalTable waits = profile().waits();
        int wait = link(link).waitRow();
        int waker = wait == Cause.NO_WAIT
                ? LabelColumn.NONE
                : waits.label(LabelKeys.WAKER).code(wait);
        if (waker == LabelColumn.NONE
                || (link + 1 < size()
                        && profile().threads().get(waker).task()
                                == thread(link + 1).task())) {
            return null;
        }
        long time = waits.end(wait) - waits.label(LabelKeys.RUN_QUEUE).number(wait);
        return Selection.ofCaller(
                profile(),
                waits.label(LabelKeys.WAKER_STACK).code(wait),
                new Selection.Stretch(waker, TimeRange.onClock(profile(), time, time + 1)));
    }

    private String verb(int link) {
        int wait = link(link).waitRow();
        if (wait != Cause.NO_WAIT && WaitReason.of(profile().waits(), wait) == WaitReason.BLOCKED) {
            return "blocked";
        }
        return link + 1 < size() || !awaited(wait).isEmpty() ? "waiting" : "sleeping";
    }

    private String awaited(int wait) {
        if (wait == Cause.NO_WAIT) {
            return "";
        }
        String lock = profile().waits().label(LabelKeys.LOCK).text(wait);
        String target = profile().waits().label(LabelKeys.TARGET).text(wait);
        if (lock != null) {
            LockKind kind =
                    LockKind.of(profile().waits().label(LabelKeys.LOCK_KIND).text(wait));
            String noun = kind == LockKind.OTHER ? "futex" : kind.label();
            return " for " + (lock.startsWith("0x") ? "the " + noun + " at " : "") + lock;
        }
        return target != null ? " on " + target : "";
    }

    private Profile profile() {
        return analyzer.profile();
    }
}
