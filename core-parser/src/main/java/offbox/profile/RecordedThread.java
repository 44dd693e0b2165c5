package offbox.profile;

/**
 * A thread under one of its names. A rename or an exec starts another entry, so each sample has the name of its moment.
 *
 * @param task the same for all names of one thread, and different for a later thread that reuses the tid
 * @param processName the last name of the process's main thread
 * @param abi the architecture whose system call numbers the thread uses, as uname names it: "i686" for a 32-bit task
 *     under an x86-64 kernel
 * @param parentPid the nearest ancestor of its process that is in the profile too, or {@link #NO_PARENT}
 */
public record RecordedThread(int task, int pid, int tid, String name, String processName, String abi, int parentPid) {
    public static final int NO_PARENT = -1;

    public RecordedThread(int task, int pid, int tid, String name, String processName, String abi) {
        this(task, pid, tid, name, processName, abi, NO_PARENT);
    }

    public RecordedThread withParent(int parentPid) {
        return new RecordedThread(task, pid, tid, name, processName, abi, parentPid);
    }
}
