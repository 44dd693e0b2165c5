package offbox.load.causes;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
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
    private final Profile profile;
    private final IntervalTable calls;
    private final CallArguments arguments;
    private final Descriptors descriptors;
    private final LabelColumn errors;
    private final LabelColumn.Builder numbers = new LabelColumn.Builder(LabelKeys.DESCRIPTOR);
    private final OpenFile[] targets;
    /** Without these calls, a number may have come to mean something else. */
    private final boolean closesRecorded;

    CallTargets(Profile profile, CallArguments arguments, ProcessFacts facts) {
        this.profile = profile;
        this.arguments = arguments;
        calls = profile.syscalls();
        errors = calls.label(LabelKeys.ERRNO);
        descriptors = new Descriptors(profile, arguments, facts);
        targets = new OpenFile[calls.size()];
        closesRecorded =
                profile.events().stream().anyMatch(event -> event.name().matches(".*:sys_enter(_close)?\\b.*"));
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
            targets[call] = descriptors.begin(call, namedBy(call));
            running.enqueue(call);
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

    private OpenFile namedBy(int call) {
        PointerArgument pointer = PointerArgument.of(calls.name(call));
        if (pointer != null && pointer.kind() == PointerArgument.Kind.PATH) {
            return arguments.has(call, pointer.index()) ? byPath(call, pointer.index()) : OpenFile.UNKNOWN;
        }
        int index =
                SyscallAbi.of(profile.threads().get(calls.thread(call)).abi()).descriptorArgument(calls.name(call));
        return arguments.has(call, index) ? byDescriptor(call, arguments.integer(call, index)) : OpenFile.UNKNOWN;
    }

    private OpenFile byDescriptor(int call, int descriptor) {
        if (descriptor < 0) {
            return OpenFile.UNKNOWN;
        }
        numbers.number(call, descriptor);
        return "EBADF".equals(errors.text(call)) ? OpenFile.UNKNOWN : behind(call, descriptor);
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
