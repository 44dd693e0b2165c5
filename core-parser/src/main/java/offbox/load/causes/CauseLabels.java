package offbox.load.causes;

import java.util.function.LongUnaryOperator;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.WaitReason;
import offbox.profile.causes.EnclosingCalls;

/** Gives system calls and waits their targets and locks, and marks the waits that are idle. */
public final class CauseLabels {
    private CauseLabels() {}
    /** With {@code intactUntil} telling until when no record after a given time was lost. */
    public static Profile addTo(Profile profile, ProcessFacts facts, LongUnaryOperator intactUntil) {
        if (profile.syscalls().size() == 0 && profile.waits().size() == 0) {
            return profile;
        }
        CallArguments arguments = new CallArguments(profile, facts);
        CallTargets targets = new CallTargets(profile, arguments, facts);
        IntervalTable calls = targets.follow(intactUntil);
        int[] callOfWait = callsOfWaits(profile);
        LabelColumn ofCalls = calls.label(LabelKeys.TARGET);
        LabelColumn.Builder ofWaits = new LabelColumn.Builder(LabelKeys.TARGET);
        for (int wait = 0; wait < callOfWait.length; wait++) {
            ofWaits.text(wait, callOfWait[wait] == EnclosingCalls.NONE ? null : ofCalls.text(callOfWait[wait]));
        }
        LockKinds kinds = new LockKinds(profile);
        LockLabels locks = new LockLabels(profile, arguments, facts, kinds);
        IntervalTable waits = locks.ofWaits(profile.waits().with(ofWaits.build()), callOfWait);
        Profile labelled = profile.toBuilder()
                .intervals(calls.with(locks.ofCalls()))
                .intervals(waits)
                .build();
        return TailCalledWakers.mend(labelled.toBuilder()
                .intervals(waits.with(IdleWaits.of(labelled, kinds, callOfWait, targets::isAsClient)))
                .build());
    }
    /** A thread that is preempted inside a call does not wait for that call's file or lock. */
    private static int[] callsOfWaits(Profile profile) {
        IntervalTable waits = profile.waits();
        int[] callOfWait = new int[waits.size()];
        EnclosingCalls calls = waits.size() == 0 ? null : new EnclosingCalls(profile);
        for (int wait = 0; calls != null && wait < callOfWait.length; wait++) {
            callOfWait[wait] = WaitReason.of(waits, wait) == WaitReason.PREEMPTED
                    ? EnclosingCalls.NONE
                    : calls.at(waits.thread(wait), waits.start(wait));
        }
        return callOfWait;
    }
}
