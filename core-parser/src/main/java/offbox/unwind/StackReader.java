package offbox.unwind;

import offbox.arch.Architecture;
import offbox.perfdata.CpuMode;
import offbox.perfdata.SampleRecord;
import offbox.process.AddressSpace;
import offbox.process.ProcessHistory;
import offbox.unwind.tree.Location;
import org.jspecify.annotations.Nullable;

/** Makes a raw stack of whatever a sample has: a chain that the kernel walked, branch records, a stack copy. For one thread. */
public final class StackReader {
    /** No exec takes longer to replace a process's memory, or to fill it again. */
    private static final long EXEC_NANOS = 100_000_000;

    private final SampleRecord sample;
    private final PreciseLeaf preciseLeaf;
    private final OpaqueCode opaque;
    private final ProcessHistory history;
    private final SiteFinder kernelSites;
    private final SiteFinder userSites;
    private final KernelChain kernelChain;
    private final RecordedChain userChain;
    private final @Nullable Unwinder unwinder;
    private final @Nullable Unwinder compatUnwinder;
    final RawStack stack = new RawStack();
    final KnownChains known;

    final StackStore store;

    /** It reads whatever {@code sample} has read last. */
    public StackReader(
            SampleRecord sample, ProcessHistory history, CodeCatalog catalog, StackStore store, boolean repair) {
        this.store = store;
        this.sample = sample;
        this.history = history;
        kernelSites = new SiteFinder(catalog, history.kernel());
        userSites = new SiteFinder(catalog, history.kernel());
        known = new KnownChains(sample, kernelSites, userSites, store);
        kernelChain = new KernelChain(sample, kernelSites);
        Architecture arch = catalog.architecture();
        userChain = new RecordedChain(sample, userSites, arch, repair, known);
        preciseLeaf = new PreciseLeaf(catalog);
        opaque = new OpaqueCode(catalog);
        unwinder = arch == null ? null : new Unwinder(arch, sample, userSites, repair);
        compatUnwinder = arch == null ? null : new Unwinder(arch.compat(), sample, userSites, repair);
    }

    /** Turns to the sample, at {@code time}. If its chain is known, this is its stack, which holds until the next one. */
    public @Nullable RawStack recall(long time) {
        moveTo(time);
        return known.recall(stack) ? stack : null;
    }

    /** Whether a sample that was not recalled is better left to {@link PostponedChains}. */
    public boolean shouldPostpone() {
        return known.current.active;
    }

    /** The stack of a sample that was not recalled. */
    public RawStack read(long time) {
        readFrames(time);
        if (OpaqueCode.isForeign(sample.cpuMode())) {
            // The host's frames, if any, are those that entered the guest.
            stack.replaceLeaf(0, opaque.siteOf(sample.cpuMode()).location());
        } else if (sample.ip() < 0 && sample.attr().excludesKernel() && userSites.find(sample.ip()) == null) {
            mendSkid();
        } else if (stack.size == 0 && (!stack.deferred || sample.cpuMode() == CpuMode.KERNEL)) {
            addSampledAddress();
        } else if (stack.size > 0 && sample.attr().isPrecise()) {
            mendLeaf();
        }
        known.stackRead(stack);
        return stack;
    }

    /** The user part that was recorded later than its samples. Returns its node. */
    public int readDeferredPart(long time) {
        moveTo(time);
        known.ignore();
        readFrames(time);
        if (stack.chainLength == sample.attr().maxChain()) {
            stack.add(Location.INCOMPLETE, 0);
        }
        return addToTree();
    }

    /** Adds the stack that was read last to the tree, and returns its node. */
    public int addToTree() {
        synchronized (store) {
            int leaf = stack.addTo(store.tree);
            known.remember(known.current, leaf);
            return leaf;
        }
    }

    void moveTo(long time) {
        stack.clear();
        kernelSites.moveTo(history.kernel(), time);
        userSites.moveTo(history.spaceOf(sample.pid(), time), time);
    }

    private void readFrames(long time) {
        int userStart = kernelChain.read(stack);
        int kernelFrames = stack.size;
        if (!readUserPart(userStart)) {
            userChain.read(userStart, stack);
        }
        if (sample.cpuMode() != CpuMode.KERNEL || stack.size == kernelFrames) {
            return;
        }
        boolean withoutCopy = stack.unwound && sample.stackSize() == 0;
        if (stack.startsUnmapped) {
            known.ignore();
        }
        if ((withoutCopy || stack.startsUnmapped) && isInExec(time)) {
            stack.keepOnly(kernelFrames);
        } else if (withoutCopy && stack.end == RawStack.End.COPY_ENDED) {
            stack.end = RawStack.End.NO_COPY;
        }
    }

    /** Inside execve, the registers are still those of a program whose code and stack are gone. */
    private boolean isInExec(long time) {
        AddressSpace before = history.spaceOf(sample.pid(), time - EXEC_NANOS);
        AddressSpace now = history.spaceOf(sample.pid(), time);
        return before != now || now != history.spaceOf(sample.pid(), time + EXEC_NANOS);
    }

    private void mendLeaf() {
        int mode = sample.cpuMode();
        Site exact = mode == CpuMode.KERNEL
                ? kernelChain.siteAt(sample.ip())
                : mode == CpuMode.USER ? userSites.find(sample.ip()) : null;
        if (exact != null && exact.role() != CodeRole.PROBE && exact.location() != stack.locations[0]) {
            preciseLeaf.mend(exact, stack);
        }
    }

    /** A counter of user code can overflow just before the kernel is entered, and its sample then lands there. */
    private void mendSkid() {
        Site site = kernelChain.siteAt(sample.ip());
        int leaf = (site.file.isMapped() ? site : opaque.siteOf(CpuMode.KERNEL)).location();
        boolean listed = stack.size > 0
                && (stack.locations[0] == site.location()
                        || stack.locations[0] == userSites.unmapped(sample.ip()).location());
        stack.replaceLeaf(listed ? 1 : 0, leaf);
    }

    /** False if the user part is just the recorded chain. */
    private boolean readUserPart(int userStart) {
        if (sample.attr().hasLbrCallStack() && sample.branchCount() > 0) {
            userChain.readBranches(userStart, stack);
            return true;
        }
        Unwinder chosen = sample.is32BitTask() ? compatUnwinder : unwinder;
        return chosen != null && sample.attr().hasStackCopy() && chosen.unwind(stack);
    }

    private void addSampledAddress() {
        Site site = sample.cpuMode() == CpuMode.KERNEL
                ? kernelChain.siteAt(sample.ip())
                : userSites.findOrUnmapped(sample.ip());
        stack.add(site.location(), 0);
    }
}
