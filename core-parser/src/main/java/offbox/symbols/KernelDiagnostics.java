package offbox.symbols;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.binaries.Binary;
import offbox.bytes.BuildId;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Wording;
import org.jspecify.annotations.Nullable;

/** Says why the kernel's frames lack names, and which of the files that the user gave for it were not used. */
final class KernelDiagnostics {
    static final String COPY_KALLSYMS =
            "run 'sudo cat /proc/kallsyms > kallsyms' on the target and add the file with --kallsyms";

    private KernelDiagnostics() {}

    /** For a kernel without any symbols. */
    static Diagnostic missing(Impact impact, KernelBinary kernel) {
        String effect = Phrases.effect(impact);
        if (kernel.isAddressHidden()) {
            return warning(
                    "Kernel addresses were hidden from perf (kptr_restrict); " + effect + ".",
                    "Record as root or after 'sudo sysctl kernel.kptr_restrict=0 kernel.perf_event_paranoid=1'. "
                            + "If the target has not been rebooted, " + COPY_KALLSYMS + ".");
        }
        if (kernel.sawHiddenKallsyms()) {
            return warning(
                    "The kernel's addresses are hidden in the kallsyms that was found (kptr_restrict); " + effect + ".",
                    Phrases.sentence(COPY_KALLSYMS));
        }
        BuildId id = kernel.recorded().buildId();
        return warning(
                "No symbols were found for the kernel" + (id == null ? "" : " (build id " + Phrases.shortId(id) + ")")
                        + "; " + effect + "." + Phrases.turnedDown(impact),
                Phrases.sentence(COPY_KALLSYMS + ", or add the kernel image with --vmlinux"));
    }

    /** For a kernel that has symbols. */
    static List<Diagnostic> remarks(Impact impact, KernelBinary kernel) {
        List<Diagnostic> remarks = new ArrayList<>();
        String cut = kernel.listThatFellShort();
        if (cut != null) {
            remarks.add(warning(
                            cut + " is cut off before the end of the kernel's code, so frames beyond it have no names; "
                                    + Wording.percent(impact.shareOfStacks()) + " of stacks pass through the kernel.",
                            Phrases.sentence(COPY_KALLSYMS))
                    .touching(impact.shareOfStacks()));
        }
        addIfUnused(
                kernel.search.options.kallsyms(),
                "Give --kallsyms a copy of the target's /proc/kallsyms.",
                kernel,
                remarks);
        addIfUnused(
                kernel.search.options.vmlinux(),
                "Give --vmlinux the unstripped image of the kernel that was recorded.",
                kernel,
                remarks);
        return remarks;
    }

    private static void addIfUnused(
            @Nullable Path given, String remedy, KernelBinary kernel, List<Diagnostic> remarks) {
        for (Binary.Rejection rejection : kernel.search.rejections()) {
            if (given != null && rejection.candidate().equals(given.toString())) {
                remarks.add(warning(
                        given + " is not used: " + rejection.reason() + ". The kernel's names are from "
                                + kernel.source() + ".",
                        remedy));
            }
        }
    }

    private static Diagnostic warning(String message, String remedy) {
        return Diagnostic.warning(Diagnostic.Topic.SYMBOLS, message, remedy);
    }
}
