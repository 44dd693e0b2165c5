package offbox.load.causes;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import offbox.arch.syscalls.SyscallAbi;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.tasks.Cancellation;

/** The descriptor of each system call, and the file or socket that was behind it just then. */
final class CallTargets {
    private static final int CURRENT_FOLDER = -100;
    private static final Set<String> TRANSFERS =
            Set.of("read", "readv", "write", "writev", "recvfrom", "recvmsg", "sendto", "sendmsg", "splice");

    /** What follows from a call's name. An argument that it does not have is -1. */
    private record Traits(int path, int descriptor, boolean changesDescriptors, boolean transfers) {
        static Traits of(String call, SyscallAbi abi) {
            PointerArgument pointer = PointerArgument.of(call);
            return new Traits(
                    pointer != null && pointer.kind() == PointerArgument.Kind.PATH ? pointer.index() : -1,
                    abi.descriptorArgument(call),
                    Descriptors.areChangedBy(call),
                    TRANSFERS.contains(call));
        }
    }

    private final IntervalTable calls;
    private final CallArguments arguments;
    private final Descriptors descriptors;
    private final LabelColumn errors;
    private final LabelColumn.Builder numbers = new LabelColumn.Builder(LabelKeys.DESCRIPTOR);
    private final OpenFile[] targets;
    /** By thread, then by the call's name. */
    private final Traits[][] traits;
    /** Without these calls, a number may have come to mean something else. */
    private final boolean closesRecorded;

    CallTargets(Profile profile, CallArguments arguments, ProcessFacts facts) {
        this.arguments = arguments;
        calls = profile.syscalls();
        errors = calls.label(LabelKeys.ERRNO);
        descriptors = new Descriptors(profile, arguments, facts);
        targets = new OpenFile[calls.size()];
        Map<String, Traits[]> byAbi = new HashMap<>();
        traits = profile.threads().stream()
                .map(thread -> byAbi.computeIfAbsent(
                        thread.abi(),
                        abi -> calls.names().stream()
                                .map(name -> Traits.of(name, SyscallAbi.of(abi)))
                                .toArray(Traits[]::new)))
                .toArray(Traits[][]::new);
        closesRecorded =
                profile.events().stream().anyMatch(event -> event.name().matches("(.*:)?sys_enter(_close)?\\b.*"));
    }
    /** The table of calls with both labels. */
    IntervalTable follow(LongUnaryOperator intactUntil) {
        IntHeapPriorityQueue running = new IntHeapPriorityQueue((a, b) -> Long.compare(calls.end(a), calls.end(b)));
        long intact = calls.size() == 0 ? Long.MAX_VALUE : intactUntil.applyAsLong(calls.start(0));
        for (int call = 0; call < calls.size(); call++) {
            Cancellation.checkAt(call);
            while (!running.isEmpty() && calls.end(running.firstInt()) <= calls.start(call)) {
                end(running.dequeueInt());
            }
            if (calls.start(call) > intact) {
                descriptors.forgetAll();
                intact = intactUntil.applyAsLong(calls.start(call));
            }
            Traits of = traits[calls.thread(call)][calls.nameId(call)];
            targets[call] = namedBy(call, of);
            if (of.changesDescriptors()) {
                targets[call] = descriptors.begin(call, targets[call]);
                running.enqueue(call);
            } else if (of.transfers() && !calls.failed(call)) {
                targets[call].confirm();
            }
        }
        while (!running.isEmpty()) {
            end(running.dequeueInt());
        }
        LabelColumn.Builder names = new LabelColumn.Builder(LabelKeys.TARGET);
        for (int call = 0; call < calls.size(); call++) {
            names.text(call, targets[call].name());
        }
        return calls.with(numbers.build()).with(names.build());
    }
    /** Whether a call is on a connection that its own process made. */
    boolean isAsClient(int call) {
        return targets[call].isClient;
    }

    private void end(int call) {
        descriptors.end(call, targets[call]);
    }

    private OpenFile namedBy(int call, Traits of) {
        if (of.path() >= 0) {
            return arguments.has(call, of.path()) ? byPath(call, of.path()) : OpenFile.UNKNOWN;
        }
        return arguments.has(call, of.descriptor())
                ? byDescriptor(call, arguments.integer(call, of.descriptor()))
                : OpenFile.UNKNOWN;
    }

    private OpenFile byDescriptor(int call, int descriptor) {
        if (descriptor < 0) {
            return OpenFile.UNKNOWN;
        }
        numbers.number(call, descriptor);
        return calls.failed(call) && "EBADF".equals(errors.text(call)) ? OpenFile.UNKNOWN : behind(call, descriptor);
    }

    private OpenFile behind(int call, int descriptor) {
        return closesRecorded ? descriptors.tableOf(call).get(descriptor) : OpenFile.UNKNOWN;
    }
    /** A path that is relative to the current folder stays as the program wrote it. */
    private OpenFile byPath(int call, int index) {
        int folder = index == 0 ? CURRENT_FOLDER : arguments.integer(call, 0);
        String path = arguments.word(call, index) == 0 ? "" : arguments.path(call, index);
        if (path == null) {
            return OpenFile.UNKNOWN;
        }
        if (path.isEmpty()) {
            return byDescriptor(call, folder);
        }
        String above = folder == CURRENT_FOLDER || path.startsWith("/")
                ? null
                : behind(call, folder).name();
        return OpenFile.named(above == null ? path : above + (above.endsWith("/") ? "" : "/") + path);
    }
}
