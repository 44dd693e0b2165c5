package offbox.analysis.findings;

import java.util.List;
import java.util.Set;
import offbox.analysis.causes.LockSummary;
import offbox.analysis.query.Query;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.text.Units;

/** The locks that threads queue for, and who holds them meanwhile. */
final class ContendedLocks implements Finder {
    static final double LEAST_SHARE = 0.03;
    private static final int MOST = 2;

    @Override
    public List<Finding> find(Inquiry inquiry) {
        return LockSummary.of(inquiry.analyzer, Query.DEFAULT).stream()
                .filter(lock -> lock.kind().isContention() && inquiry.shareOfTime(lock.total()) >= LEAST_SHARE)
                .limit(MOST)
                .map(lock -> describe(inquiry, lock))
                .toList();
    }

    private static Finding describe(Inquiry inquiry, LockSummary lock) {
        IntervalTable waits = inquiry.profile.waits();
        String waiter = lock.waiters().get(0).symbol();
        String who = waiter.isEmpty() ? "Threads" : lock.waiters().size() == 1 ? waiter : waiter + " and others";
        String holder = lock.holders().stream()
                .findFirst()
                .filter(party -> !party.symbol().isEmpty())
                .map(party -> (party.total() >= 0.9 * (double) lock.total() ? ", held by " : ", held most by ")
                        + party.symbol())
                .orElse("");
        String message = who + " waited " + Units.duration(lock.total()) + " for "
                + (lock.name() == null ? "the lock at " : "") + lock.label() + holder + "."
                + (lock.waits() == 1
                        ? ""
                        : " The longest of " + Units.count(lock.waits(), "wait") + " took "
                                + Units.duration(waits.length(lock.longest())) + ".");
        Exhibit exhibit = Exhibit.of(Exhibit.View.LOCKS, Query.DEFAULT.withLabel(LabelKeys.LOCK, Set.of(lock.label())));
        return new Finding("lock", inquiry.shareOfTime(lock.total()), message, exhibit.withWait(lock.longest()));
    }
}
