package offbox.unwind;

import offbox.arch.Architecture;
import offbox.elf.Symbol;
import offbox.unwind.tree.Location;
import org.jspecify.annotations.Nullable;

/**
 * A precise event tells the instruction that caused it, but its stack is taken a few instructions later. By then the
 * thread may have entered or left a function. For one thread.
 */
final class PreciseLeaf {
    /** How many frames may have been entered since, with a gap between them. */
    static final int DEEPEST_ENTRY = 3;

    private final CodeCatalog catalog;
    private final @Nullable CallCheck calls;

    PreciseLeaf(CodeCatalog catalog) {
        this.catalog = catalog;
        Architecture arch = catalog.architecture();
        this.calls = arch == null ? null : new CallCheck(arch);
    }

    /** Makes {@code exact} the leaf of a stack that has at least one frame. */
    void mend(Site exact, RawStack stack) {
        int leaf = exact.location();
        int first = 0;
        while (!exact.file.inKernel()
                && first < stack.size
                && siteAt(stack, first).file.inKernel()) {
            first++;
        }
        if (first == stack.size
                || exact.file.inKernel() != siteAt(stack, first).file.inKernel()) {
            stack.replaceLeaf(first, leaf);
            return;
        }
        for (int frame = first; frame < Math.min(stack.size, first + DEEPEST_ENTRY); frame++) {
            if (inOneFunction(siteAt(stack, frame), exact)) {
                stack.replaceLeaf(frame + 1, leaf);
                return;
            }
        }
        if (calls != null && calls.justReturnedFrom(siteAt(stack, first), exact)) {
            stack.replaceLeaf(first, leaf);
        } else if (first + 1 < stack.size && cannotCall(siteAt(stack, first + 1), exact)) {
            stack.replaceLeaf(first + 1, Location.GAP);
            stack.replaceLeaf(0, leaf);
        } else {
            stack.replaceLeaf(first + 1, leaf);
        }
    }

    private static boolean inOneFunction(Site one, Site other) {
        if (one.file != other.file) {
            return false;
        }
        Symbol symbol = one.file.hasCode() ? null : one.file.symbolAt(one.address());
        return symbol != null
                ? Long.compareUnsigned(other.address() - symbol.start(), symbol.size()) < 0
                : CallCheck.inOneFunction(one, other);
    }

    private boolean cannotCall(Site caller, Site callee) {
        return calls != null && calls.linkTo(caller, caller.address() + 1, callee) == CallCheck.Link.WRONG;
    }

    private Site siteAt(RawStack stack, int frame) {
        return catalog.site(Location.site(stack.locations[frame]));
    }
}
