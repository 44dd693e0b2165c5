package offbox.unwind;

import java.util.Set;
import offbox.binaries.RecordedBinary.Kind;
import offbox.elf.Symbol;
import offbox.perfdata.CpuMode;
import offbox.perfdata.SampleRecord;
import org.jspecify.annotations.Nullable;

/** Reads the kernel part of a recorded chain, without the junk and repeats that some kernels put in. */
final class KernelChain {
    /** A call of one of these can be a function's last instruction, so its return address lies in the next function. */
    private static final Set<String> NEVER_RETURN = Set.of(
            "do_exit",
            "do_group_exit",
            "do_task_dead",
            "make_task_dead",
            "kthread_exit",
            "kthread_complete_and_exit",
            "__module_put_and_kthread_exit",
            "cpu_startup_entry",
            "rest_init",
            "arch_call_rest_init",
            "start_kernel",
            "start_secondary",
            "secondary_start_kernel",
            "x86_64_start_kernel",
            "x86_64_start_reservations",
            "panic");

    private final SampleRecord sample;
    private final SiteFinder sites;
    private final @Nullable CodeFile kernel;
    private @Nullable Site callee;

    KernelChain(SampleRecord sample, SiteFinder sites) {
        this.sample = sample;
        this.sites = sites;
        this.kernel = sites.fileOf(Kind.KERNEL);
    }

    /** Returns where the user part starts in the chain. */
    int read(RawStack stack) {
        boolean inKernel = sample.cpuMode() == CpuMode.KERNEL;
        int length = sample.chainLength();
        callee = null;
        for (int i = 0; i < length; i++) {
            long entry = sample.chainEntry(i);
            if (entry == CpuMode.USER_MARKER || entry == CpuMode.DEFERRED_MARKER) {
                return i;
            }
            if (CpuMode.isMarker(entry)) {
                inKernel = entry == CpuMode.KERNEL_MARKER;
            } else if (inKernel) {
                add(entry, i, stack);
            } else if (i == 0) {
                return i;
            }
        }
        return length;
    }

    private void add(long address, int index, RawStack stack) {
        Site below = callee;
        if (below != null && stack.size == 1 && address == sample.chainEntry(index - 1)) {
            return;
        }
        Site site = below == null ? siteAt(address) : callerAt(address, below);
        if (site != null) {
            stack.add(site.location(), 0);
            callee = site;
        }
    }

    /** The recorded map ends with the ordinary code, but idle tasks still return into the start-up code beyond it. */
    Site siteAt(long address) {
        Site site = sites.find(address);
        if (site != null) {
            return site;
        }
        Site beyond = kernel == null ? null : kernel.siteAt(address, 0);
        return beyond != null && beyond.naming() != Site.Naming.NONE ? beyond : sites.unmapped(address);
    }

    /** Null for junk, such as an empty link register. */
    private @Nullable Site callerAt(long address, Site below) {
        Site site = address == 0 ? null : siteAt(address - 1);
        if (site == null || !site.file.isMapped()) {
            return address < 0 ? site : null;
        }
        return switch (site.naming()) {
            // Where an interrupt struck at a function's first instruction, the chain holds that, not a return address.
            case BEFORE_SYMBOL -> neverReturns(below) ? site : siteAt(address);
            case NONE -> site.file == kernel && site.file.source().hasNames() ? null : site;
            case INSIDE_SYMBOL -> site;
        };
    }

    private static boolean neverReturns(Site site) {
        Symbol function = site.file.symbolAt(site.address());
        return function != null && NEVER_RETURN.contains(function.name());
    }
}
