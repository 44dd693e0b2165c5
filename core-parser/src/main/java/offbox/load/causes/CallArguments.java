package offbox.load.causes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import offbox.bytes.Bytes;
import offbox.perfdata.tracing.Field;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.profile.Event;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.causes.TaskRows;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** The arguments and results of system calls, and what their pointers pointed to. */
final class CallArguments {
    /** The kernel copies so much of a path into a tracepoint. */
    private static final int LONGEST_TRACED_PATH = 254;
    /** The field of a tracepoint that has a pointer, and the one that has what it points to. */
    private record Copied(Field pointer, Field copy) {}

    private final Profile profile;
    private final IntervalTable calls;
    private final LabelColumn words;
    private final LabelColumn results;
    private final ProcessFacts facts;
    private final @Nullable Copied[] copiedByEvent;
    private final TaskRows tracedCopies;
    private final Lazy<TaskRows> callsByTask;

    CallArguments(Profile profile, ProcessFacts facts) {
        this.profile = profile;
        this.facts = facts;
        calls = profile.syscalls();
        words = calls.label(LabelKeys.ARGUMENTS);
        results = calls.label(LabelKeys.RESULT);
        @Nullable
        Copied[] copied = profile.events().stream().map(CallArguments::copiedBy).toArray(Copied[]::new);
        copiedByEvent = copied;
        SampleTable samples = profile.samples();
        int size = Arrays.stream(copied).anyMatch(Objects::nonNull) ? samples.size() : 0;
        tracedCopies = new TaskRows(
                profile.threads(),
                size,
                row -> copied[samples.event(row)] != null ? samples.thread(row) : TaskRows.NONE,
                samples::time);
        callsByTask = new Lazy<>(() -> TaskRows.of(profile, profile.syscalls()));
    }

    private static @Nullable Copied copiedBy(Event event) {
        TracepointFormat format = TracepointFormat.parse(event.format() == null ? "" : event.format());
        if (!format.name().startsWith("sys_enter_") || format.name().equals("sys_enter_write")) {
            return null;
        }
        for (Field pointer : format.fields()) {
            Field copy = format.field("__" + pointer.name() + "_val");
            if (pointer.isInteger()
                    && copy != null
                    && copy.layout() == Field.Layout.DATA_LOC
                    && copy.size() == Integer.BYTES) {
                return new Copied(pointer, copy);
            }
        }
        return null;
    }

    boolean has(int call, int index) {
        return index >= 0 && index < words.wordCount(call);
    }
    /** 0 if it was not recorded. */
    long word(int call, int index) {
        return has(call, index) ? words.word(call, index) : 0;
    }

    int integer(int call, int index) {
        return (int) word(call, index);
    }
    /** Negative if the call failed, or its end was not recorded. */
    long result(int call) {
        return results.has(call) ? results.number(call) : -1;
    }

    @Nullable
    String path(int call, int index) {
        byte[] path = facts.onStack(threadOf(call).tid(), calls.start(call));
        Bytes constants = path != null ? null : constantsFrom(call, index);
        path = constants == null ? path : PointerArgument.pathIn(constants, 0);
        if (path != null) {
            return new String(path, UTF_8);
        }
        // This comes last, because the kernel cuts its copy short and blanks some bytes of UTF-8.
        Bytes traced = traced(call, index);
        return traced == null || traced.u8(0) == 0
                ? null
                : traced.string(0, traced.size()) + (traced.size() > LONGEST_TRACED_PATH ? "…" : "");
    }
    /** In the recording's byte order. They may go on beyond what the call uses. */
    @Nullable
    Bytes structure(int call, int index) {
        byte[] onStack = facts.onStack(threadOf(call).tid(), calls.start(call));
        Bytes bytes = onStack != null ? Bytes.of(onStack) : traced(call, index);
        bytes = bytes != null ? bytes : constantsFrom(call, index);
        return bytes == null ? null : bytes.withOrder(profile.info().byteOrder());
    }

    private @Nullable Bytes constantsFrom(int call, int index) {
        return word(call, index) == 0
                ? null
                : facts.constantsFrom(threadOf(call).pid(), calls.start(call), word(call, index));
    }
    /** A call's own tracepoint fires just before or just after the one that all calls share. */
    private @Nullable Bytes traced(int call, int index) {
        int sample = tracedCopies.latest(calls.thread(call), calls.end(call));
        Copied fields =
                sample == TaskRows.NONE ? null : copiedByEvent[profile.samples().event(sample)];
        if (fields == null) {
            return null;
        }
        int previous = callsByTask.get().latest(calls.thread(call), calls.start(call) - 1);
        Bytes payload =
                profile.samples().payload(sample).withOrder(profile.info().byteOrder());
        if ((previous != TaskRows.NONE && profile.samples().time(sample) <= calls.end(previous))
                || payload.size()
                        < Math.max(fields.pointer().end(), fields.copy().end())
                || fields.pointer().read(payload) != word(call, index)) {
            return null;
        }
        long location = payload.u32(fields.copy().offset());
        long length = location >>> Short.SIZE;
        return length > 0 && payload.holds(location & 0xffff, length) ? payload.slice(location & 0xffff, length) : null;
    }

    RecordedThread threadOf(int call) {
        return profile.threads().get(calls.thread(call));
    }
}
