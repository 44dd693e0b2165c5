package offbox.unwind;

import java.util.List;
import offbox.arch.Architecture;
import offbox.elf.Symbol;
import offbox.unwind.tree.Location;
import org.jspecify.annotations.Nullable;

/**
 * Adds the callers of a chain that the kernel walked along frame pointers, as far as the binaries bear them out. The
 * walk skips the caller of code without a frame record, and may go astray after it. For one thread.
 */
final class ChainLinks {
    /** What the kernel or the C library makes code return to, though it was never called from there. */
    private static final List<String> NEVER_CALLING =
            List.of("restore", "sigreturn", "start_context", "systemstack_switch");

    private final SiteFinder sites;
    private final @Nullable Architecture arch;
    private final @Nullable CallCheck calls;
    private final boolean repair;

    private long addressMask;
    /** The last frame that was added; null if its address was no code of the program. */
    private @Nullable Site callee;

    private boolean calleeIsLeaf;
    private boolean atProbe;
    private long strayAddress;
    private boolean astray;
    private boolean disproved;
    private boolean probed;

    ChainLinks(SiteFinder sites, @Nullable Architecture arch, boolean repair) {
        this.sites = sites;
        this.arch = arch;
        this.calls = arch != null && arch.hasFrameRecords() ? new CallCheck(arch) : null;
        this.repair = repair;
    }

    /** Adds the frame that was running, and returns it. */
    Site start(long address, boolean atProbe, RawStack stack) {
        this.atProbe = atProbe;
        addressMask = arch == null ? -1 : arch.addressMask(sites.highestAddress());
        Site leaf = sites.findOrUnmapped(address);
        stack.startsUnmapped = !leaf.file.isMapped();
        astray = disproved = probed = false;
        calleeIsLeaf = true;
        callee = leaf.role() == CodeRole.PROBE ? null : leaf;
        if (callee != null) {
            stack.add(leaf.location(), 0);
        }
        return leaf;
    }

    /** Adds a caller that is known to be the next. */
    void addKnown(Site caller, RawStack stack) {
        stack.add(caller.location(), 0);
        callee = caller;
        calleeIsLeaf = astray = disproved = probed = false;
    }

    /** Whether the last address became the last frame, after which nothing before it matters to the rest. */
    boolean isSettled() {
        return !astray && !probed;
    }

    /** Takes the chain's next address. False if nothing after it can be trusted. */
    boolean add(long returnAddress, RawStack stack) {
        Site below = callee;
        if (below != null && !calleeIsLeaf && below.leavesGoroutine()) {
            return false;
        }
        Site caller = callerAt(returnAddress);
        if (caller == null || isDisproved(caller, returnAddress)) {
            Site exact = sites.find(returnAddress & addressMask);
            probed = exact != null && exact.role() == CodeRole.PROBE;
            disproved |= caller != null;
            astray = !probed;
            strayAddress = returnAddress & addressMask;
            return true;
        }
        if (astray) {
            stack.add(
                    disproved ? Location.GAP : sites.unmapped(strayAddress - 1).location(), 0);
        } else if (below != null && repair && (probed || skipsCaller(below, caller, returnAddress))) {
            addSkipped(below, caller, returnAddress, stack);
        }
        addKnown(caller, stack);
        return true;
    }

    /** Ends the chain. False if it went astray, so that its length says nothing. */
    boolean finish(RawStack stack) {
        Site last = callee;
        if (last != null && !calleeIsLeaf && last.role() == CodeRole.GO_SWITCH) {
            stack.end = RawStack.End.OTHER_STACK;
        } else if (last != null && calleeIsLeaf && calls != null && last.rule() != null && !last.isOutermost()) {
            stack.end = RawStack.End.NO_RULE;
        } else {
            return !astray;
        }
        stack.add(Location.INCOMPLETE, 0);
        return false;
    }

    @Nullable
    Site callerAt(long returnAddress) {
        Site site = sites.find((returnAddress & addressMask) - 1);
        // A signal trampoline was never called, so it is named at its exact address.
        boolean trampoline = site != null && site.mayBeTrampoline() && site.naming() == Site.Naming.BEFORE_SYMBOL;
        return trampoline ? sites.find(returnAddress & addressMask) : site;
    }

    private boolean isDisproved(Site caller, long returnAddress) {
        if (caller.knownAsCaller || calls == null || !caller.file.hasCode() || caller.file.architecture() != arch) {
            return false;
        }
        if (calls.followsCall(caller, returnAddress)
                || caller.mayBeTrampoline()
                || caller.isOutermost()
                || neverCalls(caller)) {
            caller.knownAsCaller = true;
            return false;
        }
        // Go makes it look as if the code that a signal struck had made a call.
        return callee == null || callee.role() != CodeRole.GO || !callee.mayBeTrampoline();
    }

    private static boolean neverCalls(Site site) {
        Symbol symbol = site.file.symbolAt(site.address() + 1);
        for (String part : NEVER_CALLING) {
            if (symbol != null && symbol.name().contains(part)) {
                return true;
            }
        }
        return false;
    }

    private boolean skipsCaller(Site below, Site caller, long returnAddress) {
        if (calls == null) {
            return false;
        }
        boolean frameless = below.lacksFramePointer() || (calleeIsLeaf && hasNoFrameYet(below));
        // Go's table does not say at which instruction of a prologue the frame pointer is set.
        if (!frameless && !(calleeIsLeaf && below.role() == CodeRole.GO)) {
            return false;
        }
        CallCheck.Link link = calls.linkTo(caller, returnAddress, below);
        if (!frameless) {
            return link == CallCheck.Link.WRONG && calls.calledBy(caller, returnAddress) != null;
        }
        // Newer kernels add the caller of a function whose first instruction has a probe.
        boolean atEntry = calleeIsLeaf && below.address() == below.functionStart() && link == CallCheck.Link.POSSIBLE;
        return link != CallCheck.Link.PROVEN && !(atEntry && atProbe);
    }

    private boolean hasNoFrameYet(Site leaf) {
        return leaf.returnsByRegister()
                || (leaf.role() == CodeRole.V8
                        && leaf.rule() == null
                        && arch != null
                        && arch.linkRegister() == Architecture.NONE
                        && V8Builtins.hasNoFrameAt(leaf));
    }

    /**
     * The skipped frame is that of the function which the caller called. Only in Go is that sure: other code may have
     * jumped on from it, or called on without a frame record.
     */
    private void addSkipped(Site below, Site caller, long returnAddress, RawStack stack) {
        Site skipped = calls != null && (probed || caller.role().isGo()) ? calls.calledBy(caller, returnAddress) : null;
        if (skipped == null || !(probed || below.role().isGo())) {
            stack.add(Location.GAP, 0);
        }
        if (skipped != null) {
            stack.add(Location.vague(Location.inferred(skipped.location())), 0);
        }
    }
}
