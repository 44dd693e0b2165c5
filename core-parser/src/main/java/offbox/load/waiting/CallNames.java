package offbox.load.waiting;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.arch.syscalls.SyscallAbi;
import offbox.profile.RecordedThread;
import org.jspecify.annotations.Nullable;

/** What a system call number means to each thread. */
final class CallNames {
    /** The kernel puts this number on the exit of a call that has replaced the thread's registers. */
    static final long FORGOTTEN = -1;

    private static final int USUAL_NUMBERS = 1024;
    /** A fuzzer calls arbitrary numbers. Beyond this many, they share a name. */
    private static final int MAX_UNUSUAL_NAMES = 2000;

    /** The calls that do not simply return to their caller. */
    enum Role {
        ORDINARY,
        EXEC,
        EXIT,
        SIGNAL_RETURN,
        PROBE
    }

    record Call(String name, int argumentCount, Role role) {}

    static final Call UNKNOWN = new Call("unknown", SyscallAbi.MAX_ARGUMENTS, Role.ORDINARY);

    private final List<RecordedThread> threads;
    private final @Nullable Table[] tableOfThread;
    private final Map<String, Table> tableOfMachine = new HashMap<>();
    private final Map<String, Call> unusual = new HashMap<>();

    private static final class Table {
        final SyscallAbi abi;
        final @Nullable Call[] usual = new Call[USUAL_NUMBERS];

        Table(SyscallAbi abi) {
            this.abi = abi;
        }
    }

    CallNames(List<RecordedThread> threads) {
        this.threads = threads;
        tableOfThread = new Table[threads.size()];
    }

    SyscallAbi abi(int thread) {
        return table(thread).abi;
    }

    /** @param traced the name of the call in its own tracepoint's name, if it has one */
    Call of(int thread, long number, @Nullable String traced) {
        Table table = table(thread);
        boolean isUsual = number >= 0 && number < USUAL_NUMBERS;
        Call call = isUsual ? table.usual[(int) number] : null;
        if (call != null) {
            return call;
        }
        String listed = table.abi.name(number);
        // Tracepoints have the kernel's inner names, "newstat" and "umount" for stat and umount2.
        boolean agree = listed != null && (traced == null || traced.contains(listed) || listed.contains(traced));
        String name = agree ? listed : traced;
        if (name == null) {
            name = "syscall_" + number;
        }
        call = new Call(name, table.abi.argumentCount(name), roleOf(name));
        if (isUsual) {
            table.usual[(int) number] = call;
            return call;
        }
        if (number != FORGOTTEN && unusual.size() < MAX_UNUSUAL_NAMES) {
            unusual.putIfAbsent(name, call);
        }
        return unusual.getOrDefault(name, UNKNOWN);
    }

    /** One of the architectures met so far that has no table, if there is any. */
    @Nullable
    String machineWithoutTable() {
        for (int thread = 0; thread < tableOfThread.length; thread++) {
            if (tableOfThread[thread] != null && !abi(thread).isKnown()) {
                return threads.get(thread).abi();
            }
        }
        return null;
    }

    private Table table(int thread) {
        Table table = tableOfThread[thread];
        if (table == null) {
            String machine = threads.get(thread).abi();
            table = tableOfMachine.get(machine);
            if (table == null) {
                table = new Table(SyscallAbi.of(machine));
                tableOfMachine.put(machine, table);
            }
            tableOfThread[thread] = table;
        }
        return table;
    }

    private static Role roleOf(String name) {
        return switch (name) {
            case "execve", "execveat" -> Role.EXEC;
            case "exit", "exit_group" -> Role.EXIT;
            case "sigreturn", "rt_sigreturn" -> Role.SIGNAL_RETURN;
            case "uprobe", "uretprobe" -> Role.PROBE;
            default -> Role.ORDINARY;
        };
    }
}
