package offbox.process;

import java.util.ArrayList;
import java.util.List;
import offbox.perfdata.SideRecord;
import org.jspecify.annotations.Nullable;

/** A process from its fork or exec to its next exec, while its records are being gathered. */
final class ProgramImage {
    /** What all images of one process share. */
    static final class Identity {
        @Nullable
        String name;

        /** The image that forked it, if the fork was recorded. */
        @Nullable
        ProgramImage forkedBy;
    }

    final int pid;
    final Identity process;
    final @Nullable ProgramImage parent;
    final long forkTime;
    final List<SideRecord.Mmap> mmaps = new ArrayList<>();
    AddressSpace space = AddressSpace.EMPTY;

    ProgramImage(int pid, Identity process, @Nullable ProgramImage parent, long forkTime) {
        this.pid = pid;
        this.process = process;
        this.parent = parent;
        this.forkTime = forkTime;
    }

    boolean is32Bit() {
        boolean narrow = parent == null ? !mmaps.isEmpty() : parent.space.is32Bit();
        for (SideRecord.Mmap mmap : mmaps) {
            narrow &= mmap.start() >>> 32 == 0;
        }
        return narrow;
    }

    /** The jitdump file that a runtime announces by mapping it. */
    @Nullable
    String jitdump() {
        for (SideRecord.Mmap mmap : mmaps) {
            if (mmap.path().endsWith(".dump") && mmap.path().contains("/jit-")) {
                return mmap.path();
            }
        }
        return null;
    }
}
