package offbox.load.causes;

import static offbox.profile.LabelKeys.ERRNO;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import offbox.bytes.Bytes;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;

/** Follows the descriptors of all processes through the calls that open, copy, connect and close them. */
final class Descriptors {
    private static final int CLOSE_ON_EXEC = 0x80000;
    private static final int RANGE_ON_EXEC = 4;
    private static final int DUPLICATE = 0;
    private static final int SET_FLAGS = 2;
    private static final int DUPLICATE_CLOSE_ON_EXEC = 1030;
    private static final int IOCTL_KEEP_ON_EXEC = 0x5450;
    private static final int IOCTL_CLOSE_ON_EXEC = 0x5451;
    /** The calls that make a descriptor which has no path, and what it is then called. */
    private static final Map<String, String> ANONYMOUS = Map.ofEntries(
            Map.entry("eventfd", "eventfd"),
            Map.entry("eventfd2", "eventfd"),
            Map.entry("epoll_create", "epoll"),
            Map.entry("epoll_create1", "epoll"),
            Map.entry("timerfd_create", "timerfd"),
            Map.entry("signalfd", "signalfd"),
            Map.entry("signalfd4", "signalfd"),
            Map.entry("inotify_init", "inotify"),
            Map.entry("inotify_init1", "inotify"),
            Map.entry("memfd_create", "memfd"),
            Map.entry("pidfd_open", "pidfd"),
            Map.entry("io_uring_setup", "io_uring"));

    private static final Set<String> CHANGING = Set.of(
            "open",
            "openat",
            "openat2",
            "creat",
            "close",
            "close_range",
            "dup",
            "dup2",
            "dup3",
            "fcntl",
            "fcntl64",
            "ioctl",
            "fork",
            "vfork",
            "clone",
            "clone3",
            "execve",
            "execveat",
            "socket",
            "socketpair",
            "connect",
            "bind",
            "accept",
            "accept4",
            "pipe",
            "pipe2");

    private final IntervalTable calls;
    private final CallArguments arguments;
    private final ProcessFacts facts;
    private final Set<Integer> pids;
    private final Int2ObjectOpenHashMap<DescriptorTable> tables = new Int2ObjectOpenHashMap<>();
    private final Map<String, Integer> pairsByName = new HashMap<>();
    private boolean lostTrack;

    Descriptors(Profile profile, CallArguments arguments, ProcessFacts facts) {
        calls = profile.syscalls();
        this.arguments = arguments;
        this.facts = facts;
        pids = profile.threads().stream().map(RecordedThread::pid).collect(Collectors.toSet());
    }
    /** Only these calls need {@link #begin} and {@link #end}. */
    static boolean areChangedBy(String call) {
        return CHANGING.contains(call) || ANONYMOUS.containsKey(call);
    }

    /** Among lost records, any descriptor may have been closed and opened again. */
    void forgetAll() {
        tables.clear();
        lostTrack = true;
    }

    DescriptorTable tableOf(int call) {
        int pid = arguments.threadOf(call).pid();
        DescriptorTable table = tables.get(pid);
        if (table == null) {
            table = new DescriptorTable();
            for (Map.Entry<Integer, String> open :
                    (lostTrack ? Map.<Integer, String>of() : facts.descriptorsAtStart(pid)).entrySet()) {
                table.replace(open.getKey(), OpenFile.named(open.getValue()));
            }
            tables.put(pid, table);
        }
        return table;
    }
    /**
     * Does what takes effect as a call begins.
     *
     * @param target what its arguments name
     * @return its target, which is only now known of a call that makes or connects one
     */
    OpenFile begin(int call, OpenFile target) {
        DescriptorTable table = tableOf(call);
        int first = arguments.integer(call, 0);
        long result = arguments.result(call);
        switch (calls.name(call)) {
            case "close" -> {
                if (arguments.has(call, 0)) {
                    table.close(first);
                }
            }
            case "close_range" -> {
                for (int descriptor : result < 0 ? new int[0] : table.between(first, arguments.integer(call, 1))) {
                    if ((arguments.word(call, 2) & RANGE_ON_EXEC) != 0) {
                        table.closeOnExec(descriptor, true);
                    } else {
                        table.close(descriptor);
                    }
                }
            }
            case "fork", "vfork", "clone", "clone3" -> {
                // The child may run before its parent returns.
                if (result > 0 && pids.contains((int) result)) {
                    tables.put((int) result, table.copy());
                }
            }
            case "socket" -> {
                String protocol = SocketNames.protocol(first, arguments.integer(call, 1));
                return new OpenFile(protocol, protocol, false);
            }
            case "connect", "bind" -> {
                return addressed(call, target);
            }
            default -> {
                return ANONYMOUS.containsKey(calls.name(call))
                        ? OpenFile.named(ANONYMOUS.get(calls.name(call)))
                        : target;
            }
        }
        return target;
    }
    /** Does what takes effect as a call returns: until then, another thread may have the number that it gives. */
    void end(int call, OpenFile target) {
        DescriptorTable table = tableOf(call);
        int result = (int) arguments.result(call);
        if (result < 0) {
            return;
        }
        switch (calls.name(call)) {
            case "open", "socket" -> add(table, result, target, closesOnExec(call, 1));
            case "openat" -> add(table, result, target, closesOnExec(call, 2));
            case "accept4" -> add(table, result, target, closesOnExec(call, 3));
            case "creat", "accept", "dup" -> add(table, result, target, false);
            case "dup2", "dup3" -> table.put(result, target, closesOnExec(call, 2));
            case "fcntl", "fcntl64" -> control(call, table, target);
            case "ioctl" -> {
                int request = arguments.integer(call, 1);
                if (request == IOCTL_CLOSE_ON_EXEC || request == IOCTL_KEEP_ON_EXEC) {
                    table.closeOnExec(arguments.integer(call, 0), request == IOCTL_CLOSE_ON_EXEC);
                }
            }
            case "pipe", "pipe2" -> addPair(call, table, "pipe", 0);
            case "socketpair" -> addPair(call, table, "socketpair", 3);
            case "execve", "execveat" -> table.exec();

            default -> {
                // Whether these outlive an exec is not looked into, and forgetting a name is safe.
                if (calls.name(call).equals("openat2") || ANONYMOUS.containsKey(calls.name(call))) {
                    add(table, result, target, true);
                }
            }
        }
    }

    private boolean closesOnExec(int call, int flags) {
        return (arguments.word(call, flags) & CLOSE_ON_EXEC) != 0;
    }

    private static void add(DescriptorTable table, int descriptor, OpenFile file, boolean closeOnExec) {
        table.implyOpenBelow(descriptor);
        table.put(descriptor, file, closeOnExec);
    }

    private void control(int call, DescriptorTable table, OpenFile target) {
        int command = arguments.has(call, 1) ? arguments.integer(call, 1) : -1;
        if (command == DUPLICATE || command == DUPLICATE_CLOSE_ON_EXEC) {
            table.put((int) arguments.result(call), target, command == DUPLICATE_CLOSE_ON_EXEC);
        } else if (command == SET_FLAGS) {
            table.closeOnExec(arguments.integer(call, 0), (arguments.word(call, 2) & 1) != 0);
        }
    }

    private OpenFile addressed(int call, OpenFile socket) {
        if (!arguments.has(call, 2)) {
            return socket;
        }
        Bytes bytes = arguments.structure(call, 1);
        String address = bytes == null ? null : SocketNames.address(bytes, arguments.integer(call, 2));
        String protocol = socket.protocol != null ? socket.protocol : SocketNames.ANY_PROTOCOL;
        OpenFile addressed = new OpenFile(
                address == null ? protocol : protocol + " " + address,
                protocol,
                calls.name(call).equals("connect"));
        // A connection that does not block is made after its call has failed.
        if (!calls.failed(call) || "EINPROGRESS".equals(calls.label(ERRNO).text(call))) {
            tableOf(call).replace(arguments.integer(call, 0), addressed);
        }
        return addressed;
    }
    /**
     * Where no stack copy shows the two numbers, they are the lowest free ones, unless the process has inherited others that
     * it never showed. So they count only once data has passed through both.
     */
    private void addPair(int call, DescriptorTable table, String kind, int pointer) {
        Bytes pair = arguments.structure(call, pointer);
        boolean seen = pair != null
                && pair.holds(0, 2 * Integer.BYTES)
                && pair.i32(0) >= 0
                && pair.i32(0) < pair.i32(4)
                && pair.i32(4) <= Character.MAX_VALUE
                && !table.isOpen(pair.i32(0))
                && !table.isOpen(pair.i32(4));
        int first = seen && pair != null ? pair.i32(0) : table.lowestFreeFrom(0);
        int second = seen && pair != null ? pair.i32(4) : table.lowestFreeFrom(first + 1);
        String name = kind + " " + first + "-" + second;
        int number = pairsByName.merge(name, 1, Integer::sum);
        name += number == 1 ? "" : " #" + number;
        OpenFile one = OpenFile.named(name);
        OpenFile other = OpenFile.named(name);
        if (!seen) {
            OpenFile.doubt(one, other);
        }
        add(table, first, one, closesOnExec(call, 1));
        add(table, second, other, closesOnExec(call, 1));
    }
}
