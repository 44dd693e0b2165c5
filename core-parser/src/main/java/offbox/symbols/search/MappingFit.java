package offbox.symbols.search;

import java.util.ArrayList;
import java.util.List;
import offbox.binaries.RecordedBinary;
import offbox.binaries.Target;
import offbox.elf.ElfFile;
import offbox.elf.Machines;
import offbox.elf.Segment;
import org.jspecify.annotations.Nullable;

/** Holds a file's layout against the recorded mapping, which without a build id is all the evidence there is. */
public final class MappingFit {
    public static final long NONE = -1;

    private static final long[] SMALL_PAGES = {4096};
    private static final long[] ANY_PAGES = {4096, 65536, 16384, 8192};

    private MappingFit() {}

    /** Why a file cannot be the recorded one; null if it can. */
    static @Nullable String objection(FoundElf found, RecordedBinary recorded, Target target) {
        ElfFile elf = found.elf();
        if (!Machines.canRun(target.arch(), elf)) {
            return "it is built for " + Machines.name(elf) + ", but the recording is of " + target.arch();
        }
        if (recorded.kind().inKernel() || recorded.length() == 0 || isInjectedJitCode(recorded)) {
            return null;
        }
        boolean narrow = elf.wordSize() == 4;
        if ((narrow && recorded.start() >>> 32 != 0)
                || (recorded.kind() == RecordedBinary.Kind.VDSO && elf.wordSize() != recorded.wordSize())) {
            return "it is " + 8 * elf.wordSize() + "-bit, and the process was not";
        }
        if (recorded.kind() == RecordedBinary.Kind.VDSO) {
            return elf.bytes().size() <= recorded.length() ? null : "it is larger than the vDSO that was mapped";
        }
        // A library in a zip was found by the mapping's offset, and is mapped by a loader of the program's own.
        boolean fits = found.start() != 0
                ? allows(found, recorded, true)
                : mappedAddress(elf, recorded, found.hasCode()) != NONE;
        return fits ? null : misfit(recorded);
    }

    static String misfit(RecordedBinary recorded) {
        return "its segments do not fit the recorded mapping (0x" + Long.toHexString(recorded.length())
                + " bytes from offset 0x" + Long.toHexString(recorded.fileOffset())
                + "), so it is another build";
    }

    /**
     * Whether any loader, however unusual, could have made the mapping of this file: it starts and ends with segments.
     *
     * @param whole false if the mapping may have been split since
     */
    static boolean allows(FoundElf found, RecordedBinary recorded, boolean whole) {
        if (!found.hasCode()
                || recorded.length() == 0
                || isInjectedJitCode(recorded)
                || mappedAddress(found.elf(), recorded, true) != NONE) {
            return true;
        }
        long start = recorded.fileOffset() - found.start();
        long end = start + recorded.length();
        for (long page : pagesOf(found.elf())) {
            boolean starts = false;
            boolean ends = start == 0 && end >= found.elf().bytes().size();
            for (Segment load : found.elf().segments()) {
                long first = load.offset() & -page;
                long last = roundUp(load.offset() + load.fileSize(), page);
                if (load.isLoaded() && load.isExecutable() && !whole && start >= first && end <= last) {
                    return true;
                }
                starts |= load.isLoaded() && start == first;
                ends |= load.isLoaded() && (end == last || end == roundUp(load.offset() + load.memorySize(), page));
            }
            if (starts && ends) {
                return true;
            }
        }
        return false;
    }

    private static long[] pagesOf(ElfFile elf) {
        return elf.machine() == Machines.X86_64 || elf.machine() == Machines.I386 ? SMALL_PAGES : ANY_PAGES;
    }

    /** "perf inject --jit" maps just the function, not whole pages of its file. */
    static boolean isInjectedJitCode(RecordedBinary recorded) {
        return recorded.name().startsWith("jitted-") && recorded.name().endsWith(".so");
    }

    /**
     * The ELF address at which the mapping starts, or {@link #NONE} if no loader would have made that mapping.
     *
     * @param trueOffsets false for a separate debug file, which keeps addresses and sizes but not offsets
     */
    public static long mappedAddress(ElfFile elf, RecordedBinary recorded, boolean trueOffsets) {
        List<Segment> loads = new ArrayList<>();
        for (Segment segment : elf.segments()) {
            if (segment.isLoaded()) {
                loads.add(segment);
            }
        }
        for (long page : pagesOf(elf)) {
            for (Segment load : loads) {
                long address = fit(load, loads, recorded, page, trueOffsets);
                boolean placed = elf.type() != ElfFile.EXECUTABLE || address == recorded.start();
                if (address != NONE && placed && (recorded.start() & (page - 1)) == 0) {
                    return address;
                }
            }
        }
        return NONE;
    }

    private static long fit(
            Segment load, List<Segment> loads, RecordedBinary recorded, long page, boolean trueOffsets) {
        Segment last = loads.get(loads.size() - 1);
        long first = load.address() & -page;
        long length = roundUp(load.address() + (trueOffsets ? load.fileSize() : load.memorySize()), page) - first;
        long span = roundUp(last.address() + last.memorySize(), page) - first;
        // Loaders reserve room for the whole file by mapping its first segment that long.
        if (recorded.fileOffset() == 0
                && recorded.length() == span
                && load.offset() == loads.get(0).offset()) {
            return first == (loads.get(0).address() & -page) ? first : NONE;
        }
        if (!trueOffsets) {
            return load.isExecutable() && recorded.length() == length ? first : NONE;
        }
        // Old 32-bit programs run with every readable page executable, their first segment too.
        boolean mayRun = load.isExecutable() || (recorded.wordSize() == 4 && load.offset() == 0);
        return mayRun && recorded.fileOffset() == (load.offset() & -page) && recorded.length() == length ? first : NONE;
    }

    private static long roundUp(long value, long page) {
        return (value + page - 1) & -page;
    }
}
