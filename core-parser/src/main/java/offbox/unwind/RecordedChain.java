package offbox.unwind;

import offbox.arch.Architecture;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.FrameRule.Recovery;
import offbox.perfdata.CpuMode;
import offbox.perfdata.SampleRecord;
import offbox.unwind.tree.Location;
import org.jspecify.annotations.Nullable;

/** Reads the user part of a stack that the kernel or the CPU recorded, and mends what they are known to get wrong. */
final class RecordedChain {
    private final SampleRecord sample;
    private final SiteFinder sites;
    private final @Nullable Architecture arch;
    private final ChainLinks links;
    private final KnownChains known;

    RecordedChain(
            SampleRecord sample, SiteFinder sites, @Nullable Architecture arch, boolean repair, KnownChains known) {
        this.known = known;
        this.sample = sample;
        this.sites = sites;
        this.arch = arch;
        this.links = new ChainLinks(sites, arch, repair);
    }

    /** Appends the frames of a frame-pointer chain that starts at {@code start}, with or without a marker. */
    void read(int start, RawStack stack) {
        int end = sample.chainLength();
        if (end - start >= 2 && sample.chainEntry(end - 2) == CpuMode.DEFERRED_MARKER) {
            stack.deferred = true;
            stack.deferredCookie = sample.chainEntry(end - 1);
            return;
        }
        int first = firstAddress(start);
        if (first == end) {
            return;
        }
        if (sample.chainHoldsCalls()) {
            readCalls(first, stack);
            return;
        }
        // The frames that mending the leaf may look at are never taken from another chain.
        boolean leafIsExact = !sample.attr().isPrecise()
                || (sample.cpuMode() == CpuMode.USER && stack.size == 0 && sample.ip() == sample.chainEntry(first));
        int ownFrames = stack.size + (leafIsExact ? 1 : PreciseLeaf.DEEPEST_ENTRY + 1);
        Site leaf = links.start(
                sample.chainEntry(first), sample.attr().isTracepoint() && sample.cpuMode() == CpuMode.USER, stack);
        int next = arch == null || arch.linkRegister() == Architecture.NONE
                ? first + 1
                : mendLeafCaller(arch, leaf, first + 1, stack);
        boolean recalled = false;
        for (; !recalled && next < end && links.add(sample.chainEntry(next), stack); next++) {
            recalled = links.isSettled() && stack.size > ownFrames && known.recallTail(next, stack);
        }
        if (!recalled) {
            finish(stack);
        }
        // Where the recording does not state the kernel's limit, only all of its chains together can tell it.
        if (known.lengthCounts() && !sample.attr().statesMaxChain()) {
            stack.chainLength = known.addresses();
        }
    }

    private void finish(RawStack stack) {
        boolean lengthCounts = links.finish(stack);
        if (lengthCounts
                && sample.attr().statesMaxChain()
                && known.addresses() >= sample.attr().maxChain()) {
            stack.add(Location.INCOMPLETE, 0);
        }
        known.tailRead(lengthCounts, stack);
    }

    private int firstAddress(int start) {
        int first = start;
        while (first < sample.chainLength() && CpuMode.isMarker(sample.chainEntry(first))) {
            first++;
        }
        return first;
    }

    /** Such a chain was mended where it was recorded. */
    private void readCalls(int first, RawStack stack) {
        for (int i = first; i < sample.chainLength(); i++) {
            Site site = i == first ? sites.findOrUnmapped(sample.chainEntry(i)) : sites.find(sample.chainEntry(i));
            int location = site == null ? Location.GAP : site.location();
            if (site != null || (i + 1 < sample.chainLength() && stack.locations[stack.size - 1] != location)) {
                stack.add(location, 0);
            }
        }
    }

    /** A leaf's caller may be only in the link register. Returns where in the chain the callers go on. */
    private int mendLeafCaller(Architecture architecture, Site leaf, int next, RawStack stack) {
        if (architecture.chainsHoldLinkRegister()) {
            known.forgetLeaf();
            return next + 1 < sample.chainLength() ? takeLinkEntry(architecture, leaf, next, stack) : next;
        }
        int index = architecture.perfIndex(architecture.linkRegister());
        if (!sample.hasRegister(index) || sample.is32BitTask() || !architecture.requiresFrameRecords()) {
            return next;
        }
        long link = sample.register(index);
        long addressMask = architecture.addressMask(sites.highestAddress());
        boolean recorded = next < sample.chainLength() && ((link ^ sample.chainEntry(next)) & addressMask) == 0;
        Site caller = recorded || !leaf.returnsByRegister() ? null : links.callerAt(link);
        if (caller != null) {
            links.addKnown(caller, stack);
        }
        return next;
    }

    /** PowerPC records the link register, then what lies in the caller's slot for it. Either may be stale. */
    private int takeLinkEntry(Architecture architecture, Site leaf, int linkEntry, RawStack stack) {
        FrameRule rule = leaf.rule();
        Site linked = links.callerAt(sample.chainEntry(linkEntry));
        if (rule == null) {
            boolean repeats = sample.chainEntry(linkEntry) == sample.chainEntry(linkEntry + 1);
            return repeats || linked == null ? linkEntry + 1 : linkEntry;
        }
        if (linked == null || rule.recovers(rule.origin().returnSlot(), Recovery.AT_OFFSET)) {
            return linkEntry + 1;
        }
        links.addKnown(linked, stack);
        boolean hasFrame = rule.cfaRegister() != architecture.stackPointer() || rule.cfaOffset() != 0;
        return linkEntry + (hasFrame ? 2 : 1);
    }

    /** Appends an LBR call stack. Each record's source is a call itself, so nothing is taken off it. */
    void readBranches(int chainStart, RawStack stack) {
        int first = firstAddress(chainStart);
        long leaf = first < sample.chainLength()
                ? sample.chainEntry(first)
                : sample.cpuMode() == CpuMode.USER ? sample.ip() : sample.branchTo(0);
        stack.add(sites.findOrUnmapped(leaf).location(), 0);
        for (int i = 0; i < sample.branchCount() && sample.branchFrom(i) != 0; i++) {
            stack.add(sites.findOrUnmapped(sample.branchFrom(i)).location(), 0);
        }
    }
}
