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
        return mappedAddress(elf, recorded, found.hasCode()) != NONE
                ? null
                : "its segments do not fit the recorded mapping (0x" + Long.toHexString(recorded.length())
                        + " bytes from offset 0x" + Long.toHexString(recorded.fileOffset())
                        + "), so it is another build";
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
        boolean x86 = elf.machine() == Machines.X86_64 || elf.machine() == Machines.I386;
        for (long page : x86 ? SMALL_PAGES : ANY_PAGES) {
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
