package offbox.unwind;

import java.util.Set;
import offbox.arch.Architecture;
import offbox.elf.Symbol;
import offbox.perfdata.ThreadSnapshot;
import offbox.unwind.Stepper.Step;
import offbox.unwind.Walk.Frame;
import offbox.unwind.tree.Location;

/** Unwinds the user stacks of one architecture from their registers and stack copies. For one thread. */
final class Unwinder {
    /** The code at an entry point is a few instructions, often without a table or a name. */
    private static final int ENTRY_CODE_SIZE = 128;

    private static final Set<String> THREAD_STARTS = Set.of("_start", "clone", "__clone", "clone3", "__clone3");

    private final Walk walk;
    private final SiteFinder sites;
    private final CallCheck calls;
    private final Stepper stepper;
    private final HoleCrossing crossing;
    private final boolean repair;

    Unwinder(Architecture arch, ThreadSnapshot sample, SiteFinder sites, boolean repair) {
        this.calls = new CallCheck(arch);
        this.walk = new Walk(arch, sample);
        this.sites = sites;
        this.stepper = new Stepper(walk, sites, calls);
        this.crossing = new HoleCrossing(walk, sites, stepper, calls);
        this.repair = repair;
    }

    /** Appends the user frames of the sample's present contents. False if it lacks the registers to start from. */
    boolean unwind(RawStack stack) {
        if (!walk.start(sites)) {
            return false;
        }
        Step step = stepper.stepToEnd();
        if (step == Step.HOLE) {
            step = crossHoles();
        }
        stack.end = endAfter(step);
        stack.unwound = true;
        stack.startsUnmapped = !walk.frames[0].site.file.isMapped();
        if (step == Step.AT_PROBE && walk.top == 0) {
            stack.rootAddress = walk.frames[0].sp;
        } else {
            walk.top -= step == Step.AT_PROBE ? 1 : 0;
            addFrames(stack);
        }
        if (step != Step.AT_ROOT) {
            stack.add(Location.INCOMPLETE, 0);
        }
        return true;
    }

    private RawStack.End endAfter(Step step) {
        if (step == Step.AT_ROOT) {
            return RawStack.End.ROOT;
        }
        if (step == Step.AT_PROBE) {
            return RawStack.End.RETURN_PROBE;
        }
        if (step == Step.AT_SWITCH) {
            return RawStack.End.OTHER_STACK;
        }
        Frame last = walk.frames[walk.top];
        if (walk.top > 0
                && last.interrupted
                && Math.abs(last.sp - walk.frames[walk.top - 1].sp) > Stepper.LARGEST_SIGNAL_FRAME) {
            return RawStack.End.OTHER_STACK;
        }
        return step == Step.HOLE ? RawStack.End.NO_RULE : RawStack.End.COPY_ENDED;
    }

    private Step crossHoles() {
        crossing.startSample();
        Step step = Step.HOLE;
        while (step == Step.HOLE) {
            if (isThreadStart(walk.frames[walk.top]) || moveToCoroutineStart(walk.frames[walk.top])) {
                return Step.AT_ROOT;
            }
            Step crossed = repair && walk.top < Stepper.DEEPEST_STACK - 1 ? crossing.cross() : null;
            if (crossed == null) {
                break;
            }
            step = crossed == Step.TO_CALLER ? stepper.stepToEnd() : crossed;
        }
        return step;
    }

    /** Where threads start, the loader and some C libraries have no table that would say so. */
    private static boolean isThreadStart(Frame frame) {
        if (!frame.site.file.hasCode() || frame.site.rule() != null) {
            return false;
        }
        long address = frame.site.address();
        Symbol symbol = frame.site.file.symbolAt(address);
        long entry = frame.site.file.source().entry() & ~1L;
        boolean atEntry = entry != 0 && Long.compareUnsigned(address - entry, ENTRY_CODE_SIZE) < 0;
        if (symbol == null) {
            return atEntry;
        }
        // A thread that runs in clone may be the parent; one that was called from it is the child.
        boolean named = !frame.interrupted && isNamedAsThreadStart(frame.site);
        return named || (atEntry && (symbol.start() == entry || symbol.name().contains("_start")));
    }

    /** makecontext starts a stack with a return address that is a function's first instruction, and follows no call. */
    private boolean moveToCoroutineStart(Frame frame) {
        Site exact = frame.interrupted || frame.guessed || frame.site.rule() != null
                ? null
                : sites.find(frame.pc & walk.addressMask);
        if (exact == null
                || exact.rule() == null
                || exact.functionStart() != exact.address()
                || calls.followsCall(frame.site, frame.pc)) {
            return false;
        }
        frame.site = exact;
        return true;
    }

    static boolean isNamedAsThreadStart(Site site) {
        Symbol symbol = site.file.hasCode() ? site.file.symbolAt(site.address()) : null;
        return symbol != null && THREAD_STARTS.contains(symbol.name());
    }

    private void addFrames(RawStack stack) {
        Frame[] frames = walk.frames;
        for (int depth = 0; depth <= walk.top; depth++) {
            Frame frame = frames[depth];
            int location = frame.site.location();
            if (frame.guessed) {
                location = Location.inferred(location);
                if (frame.afterGap) {
                    stack.add(Location.GAP, 0);
                }
            }
            stack.add(location, depth == walk.top ? 0 : (int) (frames[depth + 1].cfa - frame.cfa));
        }
        stack.rootAddress = frames[walk.top].cfa;
        stack.overshoot = Math.max(0, stack.rootAddress - walk.stackEnd());
    }
}
