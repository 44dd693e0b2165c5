package offbox.load.waiting;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import offbox.diagnostics.Diagnostic;
import offbox.load.waiting.CallNames.Call;
import offbox.load.waiting.CallNames.Role;
import offbox.load.waiting.CallPayloads.Reading;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** Pairs the entries of system calls with their exits. A thread is in at most one call at a time. */
final class SyscallPairing {
    /** The call that a task is in. */
    private static final class Open {
        @Nullable
        Call call;

        long number;
        int row;
        int sample;
        /** The recording would have had this call's exit. */
        boolean exitTraced;

        /** The task is in the call with which a probe enters the kernel, which the program did not make. */
        boolean inProbe;
    }

    private final WaitInputs inputs;
    private final SampleTable samples;
    private final Profile profile;
    private final @Nullable SyscallEvent[] events;
    private final boolean[] exitTraced;
    private final CallPayloads payloads;
    private final CallNames names;
    private final Open[] openByTask;
    private final IntervalTable.Builder table;
    private final LabelColumn.Builder arguments;
    private final LabelColumn.Builder results;
    private final LabelColumn.Builder errors;

    private int broken;
    private int withoutExitEvent;
    private int sampled;

    private SyscallPairing(WaitInputs inputs, @Nullable SyscallEvent[] events) {
        this.inputs = inputs;
        this.events = events;
        profile = inputs.profile();
        samples = profile.samples();
        names = new CallNames(profile.threads());
        payloads = new CallPayloads(profile, names);
        table = new IntervalTable.Builder(
                IntervalKind.SYSCALL,
                entries(samples, events) + 2 * inputs.tasks().count());
        arguments = table.label(LabelKeys.ARGUMENTS);
        results = table.label(LabelKeys.RESULT);
        errors = table.label(LabelKeys.ERRNO);
        openByTask = new Open[inputs.tasks().count()];
        for (int task = 0; task < openByTask.length; task++) {
            openByTask[task] = new Open();
        }
        Set<@Nullable String> exits = new HashSet<>();
        for (SyscallEvent event : events) {
            if (event != null && !event.isEntry()) {
                exits.add(event.call());
            }
        }
        exitTraced = new boolean[events.length];
        for (int i = 0; i < events.length; i++) {
            SyscallEvent event = events[i];
            exitTraced[i] = event != null && exits.contains(event.call());
        }
    }

    static IntervalTable pair(WaitInputs inputs, List<Diagnostic> diagnostics) {
        SyscallEvent[] events = SyscallEvent.chooseAmong(inputs.formats());
        for (SyscallEvent event : events) {
            if (event != null) {
                return new SyscallPairing(inputs, events).pairAll(diagnostics);
            }
        }
        return IntervalTable.empty(IntervalKind.SYSCALL);
    }

    /** With an exit or two for each thread, as good as the number of calls, so that the table's columns are made once. */
    private static int entries(SampleTable samples, @Nullable SyscallEvent[] events) {
        int entries = 0;
        for (int sample = 0; sample < samples.size(); sample++) {
            SyscallEvent event = events[samples.event(sample)];
            entries += event != null && event.isEntry() ? 1 : 0;
        }
        return entries;
    }

    private IntervalTable pairAll(List<Diagnostic> diagnostics) {
        for (int sample = 0; sample < samples.size(); sample++) {
            take(sample);
        }
        for (int task = 0; task < openByTask.length; task++) {
            leaveUnfinished(task);
        }
        WaitingNotes.addForCalls(diagnostics, broken, withoutExitEvent, sampled, names.machineWithoutTable());
        return table.build();
    }

    private void take(int sample) {
        SyscallEvent event = events[samples.event(sample)];
        Reading reading = event == null ? null : payloads.of(sample, event);
        if (event != null && reading != null) {
            Open open = openByTask[inputs.tasks().of(samples.thread(sample))];
            if (event.isEntry()) {
                enter(sample, reading, open);
            } else {
                exit(sample, reading, open);
            }
        }
    }

    private void enter(int sample, Reading entry, Open open) {
        abandon(open);
        Call call = entry.call;
        open.inProbe = call.role() == Role.PROBE;
        if (open.inProbe) {
            return;
        }
        open.call = call;
        open.number = entry.number;
        open.row = add(sample, call);
        open.sample = sample;
        open.exitTraced = exitTraced[samples.event(sample)];
        if (!open.exitTraced && call.role() != Role.EXIT) {
            withoutExitEvent++;
        }
        if (entry.rowWithArguments < 0) {
            entry.rowWithArguments = open.row;
            arguments.words(open.row, entry.arguments, entry.argumentCount);
        } else {
            arguments.repeat(open.row, entry.rowWithArguments);
        }
    }

    private void exit(int sample, Reading exit, Open own) {
        long number = exit.number;
        long result = exit.result;
        Call named = exit.call;
        if (named.role() == Role.PROBE || (own.inProbe && number == CallNames.FORGOTTEN)) {
            own.inProbe = false;
            return;
        }
        Open open = returnsFrom(own, number, result) ? own : null;
        if (open == null) {
            abandon(own);
            open = named.role() == Role.EXEC && result == 0 ? execOfSibling(samples.thread(sample)) : null;
        }
        // What a return from a signal handler gives is only the register that it restored.
        Call call = open != null && open.call != null ? open.call : named;
        boolean restored = call.role() == Role.SIGNAL_RETURN || (open == null && number == CallNames.FORGOTTEN);
        String errno = restored ? null : exit.errno;
        int row = open != null && isUnbroken(open.sample, sample)
                ? table.end(open.row, Extent.WHOLE, samples.time(sample) - samples.time(open.sample))
                : table.end(add(sample, call), Extent.EXIT_ONLY, 0);
        results.number(row, result);
        errors.text(row, errno);
        if (open != null) {
            open.call = null;
        }
    }

    /** The number at the exit is not the entry's after a call that replaced the registers, or the whole program. */
    private static boolean returnsFrom(Open open, long number, long result) {
        Call call = open.call;
        return call != null
                && (open.number == number
                        || call.role() == Role.SIGNAL_RETURN
                        || (call.role() == Role.EXEC && result == 0));
    }

    /** A thread that calls execve comes out of it as its process's main thread. */
    private @Nullable Open execOfSibling(int thread) {
        int pid = profile.threads().get(thread).pid();
        for (Open open : openByTask) {
            if (open.call != null
                    && open.call.role() == Role.EXEC
                    && profile.threads().get(samples.thread(open.sample)).pid() == pid) {
                return open;
            }
        }
        return null;
    }

    private boolean isUnbroken(int entry, int exit) {
        if (samples.period(entry) > 1 || samples.period(exit) > 1) {
            sampled++;
            return false;
        }
        if (inputs.losses().intactUntil(samples.time(entry)) < samples.time(exit)) {
            broken++;
            return false;
        }
        return true;
    }

    /** The task has moved on, so its open call has ended unseen. */
    private void abandon(Open open) {
        if (open.call != null && open.exitTraced && open.call.role() == Role.ORDINARY) {
            if (samples.period(open.sample) > 1) {
                sampled++;
            } else {
                broken++;
            }
        }
        open.call = null;
    }

    private void leaveUnfinished(int task) {
        Open open = openByTask[task];
        if (open.call == null) {
            return;
        }
        long start = samples.time(open.sample);
        long death = inputs.tasks().death(task);
        long end = Math.max(start, Math.min(death, inputs.end()));
        if (open.call.role() == Role.EXIT) {
            table.end(open.row, Extent.UNFINISHED, death == Tasks.AFTER_RECORDING ? 0 : end - start);
        } else if (open.exitTraced
                && samples.period(open.sample) <= 1
                && inputs.losses().intactUntil(start) >= end) {
            table.end(open.row, Extent.UNFINISHED, end - start);
        } else {
            abandon(open);
        }
    }

    private int add(int sample, Call call) {
        int stack = inputs.stacks().ofCall(samples.stack(sample), call.name());
        return table.add(samples.time(sample), samples.thread(sample), samples.cpu(sample), call.name(), stack);
    }
}
