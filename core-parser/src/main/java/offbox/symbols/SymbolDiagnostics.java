package offbox.symbols;

import static offbox.diagnostics.Wording.percent;
import static offbox.symbols.KernelDiagnostics.COPY_KALLSYMS;
import static offbox.symbols.Phrases.effect;
import static offbox.symbols.Phrases.sentence;
import static offbox.symbols.Phrases.some;
import static offbox.symbols.Phrases.turnedDown;
import static offbox.symbols.Phrases.withId;
import static offbox.symbols.Phrases.withShares;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Diagnostic.Severity;
import offbox.sources.Archive;
import offbox.sources.Sources;
import offbox.sources.SymbolOptions;
import offbox.symbols.search.BinaryLookup;

/** Says what is missing, what that costs and how to get it: one diagnostic for each kind of trouble. */
final class SymbolDiagnostics {
    private static final int MOST_TOLD_SINGLY = 3;

    private enum Trouble {
        NONE,
        MISMATCH,
        MISSING,
        REPLACED,
        DOUBTFUL,
        IN_MEMORY,
        NO_KERNEL,
        NO_MODULE,
        NO_JIT_MAP,
        NO_VDSO,
        DEBUG_FILE_ONLY,
        UNVERIFIED
    }

    private final Sources sources;
    private final SymbolOptions options;
    private final List<Impact> impacts;
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    SymbolDiagnostics(Sources sources, SymbolOptions options, List<Impact> used) {
        this.sources = sources;
        this.options = options;
        impacts = new ArrayList<>(used);
        // Only another event's stacks may pass through a binary.
        impacts.removeIf(impact -> impact.shareOfStacks() == 0);
        impacts.sort(SymbolDiagnostics::byShare);
    }

    private static int byShare(Impact one, Impact other) {
        int order = Double.compare(other.shareOfStacks(), one.shareOfStacks());
        return order != 0 ? order : path(one).compareTo(path(other));
    }

    List<Diagnostic> all() {
        mismatches(with(Trouble.MISMATCH));
        missing(with(Trouble.MISSING));
        replaced(with(Trouble.REPLACED));
        doubtful(with(Trouble.DOUBTFUL));
        inMemory(with(Trouble.IN_MEMORY));
        kernel();
        // Without the kernel's symbols, those of its modules are no news.
        modules(with(Trouble.NO_KERNEL).isEmpty() ? with(Trouble.NO_MODULE) : List.of());
        jit(with(Trouble.NO_JIT_MAP));
        vdso(with(Trouble.NO_VDSO));
        debugFileOnly(with(Trouble.DEBUG_FILE_ONLY));
        unverified(with(Trouble.UNVERIFIED));
        stripped();
        damaged();
        companions();
        diagnostics.addAll(0, UnusedFiles.among(sources, impacts));
        diagnostics.addAll(0, sources.problems());
        return diagnostics;
    }

    private List<Impact> with(Trouble trouble) {
        List<Impact> found = new ArrayList<>();
        for (Impact impact : impacts) {
            if (troubleOf(impact.binary()) == trouble) {
                found.add(impact);
            }
        }
        return found;
    }

    private static Trouble troubleOf(ResolvedBinary binary) {
        RecordedBinary.Kind kind = binary.recorded().kind();
        ElfBinary elf = binary.elf();
        if (!binary.status().usable()) {
            return switch (kind) {
                case USER -> whyAbsent(binary);
                case KERNEL -> Trouble.NO_KERNEL;
                case MODULE -> Trouble.NO_MODULE;
                case VDSO -> Trouble.NO_VDSO;
                case JIT, BPF, OPAQUE -> Trouble.NO_JIT_MAP;
            };
        }
        if (kind == RecordedBinary.Kind.USER && binary.code() == null && !(binary instanceof EmbeddedBinary)) {
            return Trouble.DEBUG_FILE_ONLY;
        }
        // This machine's file was taken only because it is still the very one that ran.
        boolean guessed = kind == RecordedBinary.Kind.USER
                && elf != null
                && (!elf.found.isOfThisMachine() || binary.search.isUndated());
        return guessed && binary.status() == Binary.Status.UNVERIFIED ? Trouble.UNVERIFIED : Trouble.NONE;
    }

    private static Trouble whyAbsent(ResolvedBinary binary) {
        if (binary.recorded().isMemfd()) {
            return Trouble.IN_MEMORY;
        }
        if (binary.search.doubt() != null && !binary.search.isReplaced()) {
            return Trouble.DOUBTFUL;
        }
        if (binary.status() == Binary.Status.MISMATCH) {
            return Trouble.MISMATCH;
        }
        return binary.search.isReplaced() ? Trouble.REPLACED : Trouble.MISSING;
    }

    private void mismatches(List<Impact> all) {
        String remedy = "Add the build that was recorded with --archive, --symbols or --sysroot. "
                + "'perf archive' on the target takes it from perf's cache, even if it has been replaced since.";
        if (all.size() > MOST_TOLD_SINGLY) {
            warn(
                    all,
                    "For " + all.size()
                            + " binaries only files with another build id were found, and they are not used: "
                            + withShares(all) + "." + stops(all),
                    remedy);
            return;
        }
        for (Impact impact : all) {
            warn(
                    List.of(impact),
                    withId(recorded(impact)) + " does not match:" + otherBuild(impact) + " " + sentence(effect(impact)),
                    remedy);
        }
    }

    private static String otherBuild(Impact impact) {
        BinaryLookup.Mismatch other = impact.binary().search.mismatch();
        if (other == null) {
            return "";
        }
        BuildId id = other.id();
        return " " + other.label() + " has " + (id == null ? "no build id" : "build id " + Phrases.shortId(id))
                + " and is not used.";
    }

    private void missing(List<Impact> all) {
        if (all.isEmpty()) {
            return;
        }
        Impact first = all.get(0);
        String message = all.size() == 1
                ? withId(recorded(first)) + " was not found; " + effect(first) + "." + turnedDown(first)
                : all.size() + " binaries were not found, so their frames have no names: " + withShares(all) + "."
                        + stops(all);
        warn(all, message + archiveNote(), Phrases.collect(paths(all)));
    }

    /** To collect these by their paths would bring another build, and without a build id its names would be believed. */
    private void replaced(List<Impact> all) {
        if (!all.isEmpty()) {
            warn(
                    all,
                    withShares(all) + (all.size() == 1 ? " has" : " have")
                            + " been deleted or replaced on the target, so frames there have no names." + stops(all),
                    "Add the build that ran with --symbols. A process that still runs it has it in /proc/PID/map_files.");
        }
    }

    private String archiveNote() {
        List<String> empty = new ArrayList<>();
        List<String> incomplete = new ArrayList<>();
        for (Archive archive : sources.archives()) {
            if (archive.isWhole()) {
                (archive.holdsPrograms() ? incomplete : empty).add(archive.name());
            }
        }
        String why = ": perf archive packs only files in which a sample's own address fell.";
        if (!incomplete.isEmpty()) {
            return " The archive " + some(incomplete) + " is incomplete" + why;
        }
        return empty.isEmpty() ? "" : " The archive " + some(empty) + " holds no program or library" + why;
    }

    private void doubtful(List<Impact> all) {
        if (all.isEmpty()) {
            return;
        }
        BinaryLookup first = all.get(0).binary().search;
        String several = first.filesAtPath() == 1
                ? ""
                : " The recording has " + first.filesAtPath() + " different files at " + first.recorded.path()
                        + ", as with a container.";
        warn(
                all,
                "It is not certain which build of " + withShares(all) + " ran, so frames there have no names."
                        + stops(all) + several + turnedDown(Objects.requireNonNull(first.doubt())),
                "Name the very file that ran with --symbols, or add its container's root with --sysroot. Record with --buildid-mmap to be sure.");
    }

    private void inMemory(List<Impact> all) {
        if (!all.isEmpty()) {
            warn(
                    all,
                    withShares(all) + " ran from a file in memory, so frames there have no names." + stops(all)
                            + turnedDown(all.get(0)),
                    "Add the program or library that was loaded into it with --symbols.");
        }
    }

    private void kernel() {
        for (Impact impact : impacts) {
            if (impact.binary() instanceof KernelBinary kernel) {
                if (kernel.status().usable()) {
                    diagnostics.addAll(KernelDiagnostics.remarks(impact, kernel));
                } else {
                    diagnostics.add(KernelDiagnostics.missing(impact, kernel).touching(impact.shareOfStacks()));
                }
            }
        }
    }

    private void modules(List<Impact> all) {
        if (!all.isEmpty()) {
            warn(
                    all,
                    "No symbols were found for " + (all.size() == 1 ? "the kernel module " : "the kernel modules ")
                            + withShares(all) + "." + turnedDown(all.get(0)),
                    "Add the .ko files with --symbols or --sysroot. If the target has not been rebooted, "
                            + COPY_KALLSYMS + ".");
        }
    }

    private void jit(List<Impact> all) {
        List<String> files = new ArrayList<>();
        double share = 0;
        for (Impact impact : all) {
            String dump = recorded(impact).companion();
            files.add(dump != null ? dump : ((JitBinary) impact.binary()).mapPath());
            share += impact.shareOfStacks();
        }
        if (!all.isEmpty()) {
            warn(
                    all,
                    "Code made at run time has no names, in " + percent(Math.min(share, 1)) + " of stacks: "
                            + some(files) + (all.size() == 1 ? " was" : " were") + " not found."
                            + turnedDown(all.get(0)),
                    "Copy such files from the target to the recording's folder, or add them with --symbols. They are "
                            + "written by node --perf-basic-prof, python -X perf and 'jcmd PID Compiler.perfmap'.");
        }
    }

    private void vdso(List<Impact> all) {
        for (Impact impact : all) {
            add(
                    impact.shareOfStacksStoppedHere() >= Diagnostic.NOTABLE ? Severity.WARNING : Severity.INFO,
                    List.of(impact),
                    withId(recorded(impact)) + ", the kernel's code for calls such as clock_gettime, was not found; "
                            + effect(impact) + ".",
                    "Run 'offbox pack' on the target, or add with --archive any perf archive of that kernel that has it.");
        }
    }

    private void debugFileOnly(List<Impact> all) {
        if (!all.isEmpty()) {
            add(
                    stops(all).isEmpty() ? Severity.INFO : Severity.WARNING,
                    all,
                    "Only a debug file, which has names but neither code nor unwind tables, was found for "
                            + withShares(all) + "." + stops(all),
                    Phrases.collect(paths(all)));
        }
    }

    private void unverified(List<Impact> all) {
        if (!all.isEmpty()) {
            add(
                    Severity.INFO,
                    all,
                    "The recording has no build id for " + withShares(all)
                            + ", so files were matched by path or name and by layout, and are unverified.",
                    "If the target ran other builds, their names are wrong. Record with --buildid-mmap to be sure.");
        }
    }

    private void stripped() {
        List<Impact> all = new ArrayList<>();
        for (Impact impact : impacts) {
            ResolvedBinary binary = impact.binary();
            if (binary.recorded().kind() == RecordedBinary.Kind.USER
                    && binary.status().usable()
                    && binary.search.damage().isEmpty()
                    && binary.names().compareTo(Binary.Names.SYMBOL_TABLE) < 0) {
                all.add(impact);
            }
        }
        if (!all.isEmpty()) {
            add(
                    Severity.INFO,
                    all,
                    "Only exported functions have names in the stripped " + withShares(all)
                            + "; the others show as binary+offset.",
                    "Add unstripped copies or debug files with --symbols"
                            + (options.debuginfod().isEmpty() ? ", or name a server with --debuginfod." : "."));
        }
    }

    private void damaged() {
        Map<String, String> damage = new TreeMap<>();
        List<Impact> affected = new ArrayList<>();
        for (Impact impact : impacts) {
            Map<String, String> own = impact.binary().search.damage();
            damage.putAll(own);
            if (!own.isEmpty()) {
                affected.add(impact);
            }
        }
        List<String> files = new ArrayList<>();
        for (Map.Entry<String, String> file : damage.entrySet()) {
            files.add(file.getKey() + " (" + file.getValue() + ")");
        }
        if (!files.isEmpty()) {
            warn(
                    affected,
                    some(files) + (files.size() == 1 ? " is" : " are") + " damaged, so names may be missing.",
                    "Copy such a file from the target or the build again.");
        }
    }

    private void companions() {
        TreeSet<String> files = new TreeSet<>();
        List<Impact> affected = new ArrayList<>();
        for (Impact impact : impacts) {
            List<String> own = impact.binary().search.missingCompanions();
            files.addAll(own);
            if (!own.isEmpty()) {
                affected.add(impact);
            }
        }
        if (!files.isEmpty()) {
            add(
                    Severity.INFO,
                    affected,
                    "Inlined functions may be missing in " + withShares(affected) + ": part of the debug info is in "
                            + some(List.copyOf(files)) + ", which could not be found.",
                    "Add those files, or the folder of the build, with --symbols.");
        }
    }

    private static String stops(List<Impact> all) {
        double share = 0;
        for (Impact impact : all) {
            share += impact.shareOfStacksStoppedHere();
        }
        return share > 0 ? " " + sentence(percent(share) + " of stacks stop there") : "";
    }

    private static List<String> paths(List<Impact> all) {
        List<String> paths = new ArrayList<>();
        for (Impact impact : all) {
            paths.add(path(impact));
        }
        return paths;
    }

    private static RecordedBinary recorded(Impact impact) {
        return impact.binary().recorded();
    }

    private static String path(Impact impact) {
        return recorded(impact).path();
    }

    private void warn(List<Impact> affected, String message, String remedy) {
        add(Severity.WARNING, affected, message, remedy);
    }

    /** Stacks may pass through several of the binaries, so the sum of their shares is the most that it can touch. */
    private void add(Severity severity, List<Impact> affected, String message, String remedy) {
        double share = 0;
        for (Impact impact : affected) {
            share += impact.shareOfStacks();
        }
        diagnostics.add(new Diagnostic(severity, Diagnostic.Topic.SYMBOLS, message, remedy).touching(share));
    }
}
