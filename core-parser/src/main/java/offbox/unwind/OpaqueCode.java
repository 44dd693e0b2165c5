package offbox.unwind;

import java.util.ArrayList;
import java.util.List;
import offbox.binaries.RecordedBinary;
import offbox.perfdata.CpuMode;
import org.jspecify.annotations.Nullable;

/** Code that the recording has no mappings of, by its nature. Each kind is one function in a binary of its own. */
public final class OpaqueCode {
    private static final RecordedBinary KERNEL = binary("[kernel]");
    private static final RecordedBinary HYPERVISOR = binary("[hypervisor]");
    private static final RecordedBinary GUEST_KERNEL = binary("[guest.kernel]");
    private static final RecordedBinary GUEST = binary("[guest]");

    private final CodeCatalog catalog;
    private final @Nullable Site[] sitesByMode = new Site[CpuMode.GUEST_USER + 1];

    OpaqueCode(CodeCatalog catalog) {
        this.catalog = catalog;
    }

    private static RecordedBinary binary(String name) {
        return RecordedBinary.named(RecordedBinary.Kind.OPAQUE, name);
    }

    /** The binaries of a catalog: those that were mapped, and then these. Only those that stacks use are ever shown. */
    public static List<RecordedBinary> after(List<RecordedBinary> mapped) {
        List<RecordedBinary> all = new ArrayList<>(mapped);
        all.addAll(List.of(KERNEL, HYPERVISOR, GUEST_KERNEL, GUEST));
        return all;
    }

    /** Whether the addresses of a {@link CpuMode} mean nothing in this machine's mappings. */
    static boolean isForeign(int mode) {
        return mode >= CpuMode.HYPERVISOR && mode <= CpuMode.GUEST_USER;
    }

    /** For the kernel, or a foreign mode. */
    Site siteOf(int mode) {
        Site site = sitesByMode[mode];
        if (site == null) {
            site = fileOf(
                            switch (mode) {
                                case CpuMode.HYPERVISOR -> HYPERVISOR;
                                case CpuMode.GUEST_KERNEL -> GUEST_KERNEL;
                                case CpuMode.GUEST_USER -> GUEST;
                                default -> KERNEL;
                            })
                    .siteAt(0, 0);
            sitesByMode[mode] = site;
        }
        return site;
    }

    private CodeFile fileOf(RecordedBinary binary) {
        for (CodeFile file : catalog.files()) {
            if (file.recorded().equals(binary)) {
                return file;
            }
        }
        return catalog.unmapped();
    }
}
