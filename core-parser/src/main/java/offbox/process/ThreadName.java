package offbox.process;

import java.util.function.IntPredicate;

/** One thread for as long as it has one name and one program image. Two are the same only if they are identical. */
public final class ThreadName {
    final int task;
    final String name;
    final ProgramImage image;

    ThreadName(int task, String name, ProgramImage image) {
        this.task = task;
        this.name = name;
        this.image = image;
    }

    /** Shared by all names of a thread, and by no later thread with its tid. */
    public int task() {
        return task;
    }

    public String name() {
        return name;
    }

    public String processName() {
        String last = image.process.name;
        return last == null ? name : last;
    }

    public boolean is32Bit() {
        return image.space.is32Bit();
    }

    /** The pid of the nearest ancestor of its process that is wanted, or else -1. */
    public int ancestor(IntPredicate wantedPid) {
        ProgramImage ancestor = image.process.forkedBy;
        while (ancestor != null && !wantedPid.test(ancestor.pid)) {
            ancestor = ancestor.process.forkedBy;
        }
        return ancestor == null ? -1 : ancestor.pid;
    }
}
