package offbox.api;

import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.causes.LockSummary;
import offbox.analysis.causes.TargetSummary;
import offbox.analysis.query.Query;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Locks and targets as the API shows them. */
final class Summaries {
    private record UserRow(@Nullable String function, long totalNanos, List<Frame> stack) implements Lock.User {}

    private record LockRow(
            @Nullable String name,
            long address,
            int pid,
            String kind,
            int waits,
            long totalNanos,
            long maxNanos,
            List<User> waiters,
            List<User> holders)
            implements Lock {}

    private record TargetRow(String name, int calls, long totalNanos, long bytesRead, long bytesWritten)
            implements CallTarget {}

    private Summaries() {}

    static List<Lock> locks(Analyzer analyzer) {
        return LockSummary.of(analyzer, Query.DEFAULT).stream()
                .<Lock>map(lock -> new LockRow(
                        lock.name(),
                        lock.address(),
                        lock.pid(),
                        lock.kind().label(),
                        lock.waits(),
                        lock.total(),
                        lock.max(),
                        users(analyzer.profile(), lock.waiters()),
                        users(analyzer.profile(), lock.holders())))
                .toList();
    }

    private static List<Lock.User> users(Profile profile, List<LockSummary.Party> parties) {
        return parties.stream()
                .<Lock.User>map(party -> new UserRow(
                        party.symbol().isEmpty() ? null : party.symbol(),
                        party.total(),
                        Rows.stack(profile, party.stack())))
                .toList();
    }

    static List<CallTarget> targets(Analyzer analyzer) {
        return TargetSummary.of(analyzer.intervals(Query.DEFAULT, IntervalKind.SYSCALL)).stream()
                .<CallTarget>map(target -> new TargetRow(
                        target.target(), target.count(), target.total(), target.bytesRead(), target.bytesWritten()))
                .toList();
    }
}
