package offbox.process;

import java.util.Locale;
import offbox.binaries.RecordedBinary;
import offbox.perfdata.SideRecord;

/** Tells executable memory that a runtime filled from a mapping of a program or library. */
final class AnonymousMemory {
    private static final String[] PREFIXES = {
        "//anon", "/dev/zero", "/anon_hugepage", "/SYSV", "[heap]", "[stack", "[anon"
    };

    /** Parts of the names that .NET, Android, Qt and libffi give their memfds. */
    private static final String[] RUNTIMES = {"doublemapper", "jit", "libffi"};

    private AnonymousMemory() {}

    static boolean is(SideRecord.Mmap mmap, ProgramImage image) {
        String path = mmap.path();
        for (String prefix : PREFIXES) {
            if (path.startsWith(prefix)) {
                return true;
            }
        }
        return path.isEmpty()
                || path.contains("/libhugetlbfs.tmp.")
                || (path.startsWith(RecordedBinary.MEMFD) && !holdsElf(mmap, image));
    }

    /** The kernel read a build id from it, or it is the program, or it is mapped as a library's code is. */
    private static boolean holdsElf(SideRecord.Mmap memfd, ProgramImage image) {
        if (memfd.buildId() != null
                || (image.parent == null
                        && memfd.time() != 0
                        && image.mmaps.get(0).path().equals(memfd.path()))) {
            return true;
        }
        String name = memfd.path().toLowerCase(Locale.ROOT);
        for (String runtime : RUNTIMES) {
            if (name.contains(runtime)) {
                return false;
            }
        }
        return memfd.fileOffset() != 0 || name.contains(".so");
    }
}
