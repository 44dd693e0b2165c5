package offbox.unwind;

import java.util.Objects;
import offbox.arch.Architecture;
import offbox.binaries.RecordedBinary.Kind;
import offbox.dwarf.frame.FrameRule;
import offbox.unwind.CallCheck.Link;
import offbox.unwind.Stepper.Step;
import offbox.unwind.Walk.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Gets past a frame that has no rule, because its binary is missing or has no table for it. Candidates for the return
 * address come from the link register, the frame pointer and a search of the stack copy, in this order. One is taken only
 * if it follows a call, and unwinding on from it is consistent to the end: each call leads to the function below it.
 */
final class HoleCrossing {
    /** Bounds the work on one sample, whatever its stack holds. */
    private static final int MOST_STEPS = 20_000;
    /** How many words a leaf may have taken from the stack without saving the link register. */
    private static final int LARGEST_LEAF_FRAME = 64;

    private static final int MOST_FRAME_POINTERS = 32;
    /** Stale frames agree with each other, so a trail that ends in another hole must be this long to stand alone. */
    private static final int CONVINCING_LINKS = 2;

    private final Walk walk;
    private final SiteFinder sites;
    private final Stepper stepper;
    private final CallCheck calls;
    private final Architecture arch;
    private int hole;
    private int stepsLeft;

    HoleCrossing(Walk walk, SiteFinder sites, Stepper stepper, CallCheck calls) {
        this.walk = walk;
        this.sites = sites;
        this.stepper = stepper;
        this.calls = calls;
        this.arch = walk.arch;
    }

    void startSample() {
        stepsLeft = MOST_STEPS;
    }

    /** Extends the walk beyond its top frame, and tells how that went on; null if it cannot, and is as it was. */
    @Nullable
    Step cross() {
        hole = walk.top;
        Frame frame = walk.frames[hole];
        frame.rule = null;
        frame.cfa = frame.sp + 1;
        long framePointer = walk.registerOrZero(arch.framePointer());
        long link = frame.interrupted ? walk.registerOrZero(arch.linkRegister()) : 0;
        // A Java method is a hole only if its frame pointer has proved wrong.
        boolean keepsRecord = frame.site.role() != CodeRole.JAVA_METHOD
                && (arch.requiresFrameRecords() || (arch.hasFrameRecords() && frame.site.file.is(Kind.JIT)));
        boolean hasRecord = keepsRecord && framePointer >= frame.sp && walk.holdsWord(framePointer + walk.wordSize);
        boolean linkIsInRecord = hasRecord && same(link, walk.word(framePointer + walk.wordSize));
        Step step = link == 0 || linkIsInRecord ? null : byLinkRegister(frame, link, framePointer);
        if (step == null && hasRecord) {
            step = byFrameRecord(
                    frame, framePointer, link != 0 && !linkIsInRecord && !returnsIntoOwnFunction(frame, link));
        }
        return step != null ? step : bySearch(frame, framePointer);
    }

    private boolean same(long returnAddress, long other) {
        return ((returnAddress ^ other) & walk.addressMask) == 0;
    }

    private @Nullable Site callerAt(long returnAddress) {
        long pc = returnAddress & walk.addressMask;
        return pc > 0 && pc <= sites.highestAddress() ? sites.find(pc - 1) : null;
    }

    /** If so, the function has made a call, and so has a frame record of its own. */
    private boolean returnsIntoOwnFunction(Frame frame, long link) {
        Site caller = callerAt(link);
        return caller != null && CallCheck.inOneFunction(caller, frame.site);
    }

    private @Nullable Step byLinkRegister(Frame frame, long link, long framePointer) {
        Site caller = callerAt(link);
        if (caller == null || !caller.file.hasCode()) {
            return null;
        }
        Link evidence = calls.linkTo(caller, link, frame.site);
        if (evidence == Link.WRONG) {
            return null;
        }
        FrameRule rule = caller.rule();
        if (rule == null) {
            boolean called = evidence == Link.PROVEN && !CallCheck.inOneFunction(caller, frame.site);
            return called ? enterNextHole(caller, link, frame.sp, framePointer, false) : null;
        }
        if (evidence == Link.ELSEWHERE) {
            return null;
        }
        long sp = walk.stackPointerOf(rule, frame.sp, framePointer);
        Step step = attempt(caller, link, sp, framePointer, false, 0);
        // The leaf may have moved the stack pointer.
        for (int words = 1; step == null && words <= LARGEST_LEAF_FRAME && !arch.requiresFrameRecords(); words++) {
            step = attempt(caller, link, sp + (long) words * walk.wordSize, framePointer, false, 1);
        }
        return step;
    }

    private @Nullable Step byFrameRecord(Frame frame, long record, boolean gap) {
        long returnAddress = walk.word(record + walk.wordSize);
        Site caller = callerAt(returnAddress);
        if (caller == null
                || record % walk.wordSize != 0
                || calls.linkTo(caller, returnAddress, frame.site) == Link.WRONG) {
            return null;
        }
        long above = record + 2L * walk.wordSize;
        FrameRule rule = caller.rule();
        return rule == null
                ? enterNextHole(caller, returnAddress, above, walk.word(record), gap)
                : attempt(
                        caller,
                        returnAddress,
                        walk.stackPointerOf(rule, above, walk.word(record)),
                        walk.word(record),
                        gap,
                        0);
    }

    private @Nullable Step bySearch(Frame frame, long framePointer) {
        int offset = arch.stackPointerAboveReturnAddress();
        long first = (frame.sp + Math.max(0, -offset) + walk.wordSize - 1) & -walk.wordSize;
        long highest = sites.highestAddress();
        for (long slot = walk.nextPointer(first, highest);
                walk.holdsWord(slot) && stepsLeft > 0;
                slot = walk.nextPointer(slot + walk.wordSize, highest)) {
            long returnAddress = walk.word(slot);
            Site caller = callerAt(returnAddress);
            FrameRule rule = caller == null ? null : caller.rule();
            Link evidence =
                    caller == null || rule == null ? Link.WRONG : calls.linkTo(caller, returnAddress, frame.site);
            if (evidence != Link.WRONG) {
                Step step = attemptSlot(slot, framePointer, evidence);
                if (step != null) {
                    long rival = evidence == Link.PROVEN ? 0 : provenSlotWithinTrail(frame, slot);
                    return rival == 0 ? step : attemptEither(rival, slot, framePointer, evidence);
                }
            }
        }
        return null;
    }

    /**
     * A whole stale trail can survive in a frame's unwritten part. It gives itself away by passing over a return address
     * that follows a call of the very function in the hole. Returns where that lies, or 0.
     */
    private long provenSlotWithinTrail(Frame frame, long trailStart) {
        int depth = hole + 1;
        for (long slot = trailStart; frame.site.file.hasCode() && walk.holdsWord(slot); slot += walk.wordSize) {
            long sp = slot + arch.stackPointerAboveReturnAddress();
            while (depth <= walk.top && walk.frames[depth].sp < sp) {
                depth++;
            }
            if (depth > walk.top) {
                break;
            }
            Site caller = walk.frames[depth].sp == sp ? null : callerAt(walk.word(slot));
            if (caller != null
                    && caller.rule() != null
                    && calls.linkTo(caller, walk.word(slot), frame.site) == Link.PROVEN) {
                return slot;
            }
        }
        return 0;
    }

    private @Nullable Step attemptEither(long provenSlot, long otherSlot, long framePointer, Link otherEvidence) {
        walk.top = hole;
        Step step = attemptSlot(provenSlot, framePointer, Link.PROVEN);
        return step != null ? step : attemptSlot(otherSlot, framePointer, otherEvidence);
    }

    /** The code in the hole may have changed the frame pointer. Then it has saved the caller's, somewhere in its frames. */
    private @Nullable Step attemptSlot(long slot, long framePointer, Link evidence) {
        long returnAddress = walk.word(slot);
        Site caller = Objects.requireNonNull(callerAt(returnAddress));
        FrameRule rule = Objects.requireNonNull(caller.rule());
        long sp = slot + arch.stackPointerAboveReturnAddress();
        boolean gap = evidence != Link.PROVEN;
        int links = evidence == Link.ELSEWHERE ? CONVINCING_LINKS : 0;
        if (arch.requiresFrameRecords()) {
            long saved = walk.holdsWord(slot - walk.wordSize) ? walk.word(slot - walk.wordSize) : 0;
            return saved > slot
                    ? attempt(caller, returnAddress, walk.stackPointerOf(rule, sp, saved), saved, gap, links)
                    : null;
        }
        walk.usedGuess = false;
        Step step = attempt(caller, returnAddress, sp, framePointer, gap, links);
        int triesLeft = walk.usedGuess ? MOST_FRAME_POINTERS : 0;
        for (long at = slot - walk.wordSize; step == null && triesLeft > 0 && walk.holdsWord(at); at -= walk.wordSize) {
            long saved = walk.word(at);
            if (saved >= sp && saved < walk.stackEnd() && saved != framePointer) {
                triesLeft--;
                step = attempt(caller, returnAddress, sp, saved, gap, Math.max(1, links));
            }
        }
        return step;
    }

    private @Nullable Step enterNextHole(Site caller, long returnAddress, long sp, long framePointer, boolean gap) {
        if (--stepsLeft < 0) {
            return null;
        }
        resume(caller, returnAddress, sp, framePointer, gap);
        return Step.TO_CALLER;
    }

    private void resume(Site caller, long returnAddress, long sp, long framePointer, boolean gap) {
        Frame frame = walk.push(caller, returnAddress, sp);
        frame.guessed = true;
        frame.afterGap = gap;
        frame.guessedFramePointer = framePointer;
    }

    /** Unwinds on from a candidate, and takes it all back unless that is consistent and has enough proven links. */
    private @Nullable Step attempt(
            Site caller, long returnAddress, long sp, long framePointer, boolean gap, int leastProven) {
        resume(caller, returnAddress, sp, framePointer, gap);
        int proven = 0;
        Step step = Step.HOLE;
        Link link = Link.POSSIBLE;
        while ((link == Link.POSSIBLE || link == Link.PROVEN)
                && --stepsLeft > 0
                && (step = stepper.step()) == Step.TO_CALLER) {
            link = linkAtTop();
            proven += link == Link.PROVEN ? 1 : 0;
        }
        Frame last = walk.frames[walk.top];
        boolean consistent = switch (step) {
            case TO_CALLER -> false;
            // A stale trail often ends in a zero, which some thread starts leave as their return address too.
            case AT_ROOT ->
                last.site.isOutermost()
                        ? walk.top == hole + 1 || proven >= Math.min(leastProven, 1)
                        : Unwinder.isNamedAsThreadStart(last.site) || proven > CONVINCING_LINKS + 1;
            case COPY_ENDED, AT_PROBE, AT_SWITCH -> proven >= Math.max(leastProven, 1);
            case HOLE -> walk.top > hole + 1 && last.site.rule() == null && proven >= leastProven;
        };
        if (consistent) {
            return step;
        }
        walk.top = hole;
        return null;
    }

    private Link linkAtTop() {
        Frame caller = walk.frames[walk.top];
        if (caller.interrupted || caller.site.mayBeTrampoline()) {
            return Link.POSSIBLE;
        }
        return calls.linkTo(caller.site, caller.pc, walk.frames[walk.top - 1].site);
    }
}
