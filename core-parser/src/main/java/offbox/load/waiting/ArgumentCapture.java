package offbox.load.waiting;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.Optional;
import offbox.arch.Architecture;
import offbox.arch.syscalls.SyscallAbi;
import offbox.bytes.Bytes;
import offbox.load.causes.PointerArgument;
import offbox.perfdata.SampleRecord;
import offbox.perfdata.tracing.TracepointFormat;
import org.jspecify.annotations.Nullable;

/** Keeps the paths, socket addresses and new pipes that lie in the stack copies of system calls. For one thread. */
public final class ArgumentCapture {
    private record Pending(long time, long address) {}

    private final @Nullable SyscallEvent[] events;
    private final @Nullable Architecture arch;
    private final CapturedArguments captured;
    /** By twice the call's number, plus one for a 32-bit task. */
    private final Long2ObjectOpenHashMap<Optional<PointerArgument>> pointers = new Long2ObjectOpenHashMap<>();
    /** By tid. What a call writes is there only in its thread's next stack copy. */
    private final Int2ObjectOpenHashMap<Pending> pending = new Int2ObjectOpenHashMap<>();
    /** With a format for each event of the file; without fields where it has no stack copy. */
    public ArgumentCapture(List<TracepointFormat> formats, @Nullable Architecture arch, CapturedArguments captured) {
        events = new SyscallEvent[formats.size()];
        for (int event = 0; event < events.length; event++) {
            events[event] = SyscallEvent.of(formats.get(event));
        }
        this.arch = arch;
        this.captured = captured;
    }
    /** Between batches, so that the result does not depend on which thread reads which. */
    public void forgetPending() {
        pending.clear();
    }

    public void take(SampleRecord sample) {
        SyscallEvent event = events[sample.event()];
        if (event == null || arch == null || sample.stackSize() == 0 || sample.rawSize() < event.size()) {
            return;
        }
        Architecture code = sample.is32BitTask() ? arch.compat() : arch;
        Pending pair = pending.remove(sample.tid());
        if (pair != null) {
            keep(sample, code, PointerArgument.Kind.PAIR, pair.time(), pair.address());
        }
        PointerArgument pointer = event.isEntry() ? pointerOf(event, sample, code) : null;
        if (pointer == null || pointer.index() >= event.argumentCount()) {
            return;
        }
        long address = event.argument(view(sample, sample.rawOffset(), sample.rawSize()), pointer.index())
                & (code.wordSize() == Integer.BYTES ? 0xffffffffL : -1);
        if (pointer.kind() == PointerArgument.Kind.PAIR) {
            pending.put(sample.tid(), new Pending(sample.time(), address));
        } else {
            keep(sample, code, pointer.kind(), sample.time(), address);
        }
    }

    private @Nullable PointerArgument pointerOf(SyscallEvent event, SampleRecord sample, Architecture code) {
        int at = sample.rawOffset() + event.number().offset();
        long number = event.number().size() == Long.BYTES
                ? sample.buffer().getLong(at)
                : sample.buffer().getInt(at);
        long key = 2 * number + (sample.is32BitTask() ? 1 : 0);
        Optional<PointerArgument> pointer = pointers.get(key);
        if (pointer == null) {
            pointer =
                    Optional.ofNullable(SyscallAbi.of(code.name()).name(number)).map(PointerArgument::of);
            pointers.put(key, pointer);
        }
        return pointer.orElse(null);
    }

    private void keep(SampleRecord sample, Architecture code, PointerArgument.Kind kind, long time, long address) {
        int register = code.perfIndex(code.stackPointer());
        if ((sample.registerMask() >>> register & 1) == 0) {
            return;
        }
        Bytes stack = view(sample, sample.stackOffset(), sample.stackSize());
        long offset = address - sample.register(register);
        if (stack.holds(offset, 2 * Integer.BYTES) || (kind == PointerArgument.Kind.PATH && stack.holds(offset, 1))) {
            byte[] bytes = switch (kind) {
                case PATH -> PointerArgument.pathIn(stack, offset);
                case SOCKET_ADDRESS ->
                    stack.copy(offset, Math.min(PointerArgument.LONGEST_ADDRESS, stack.size() - offset));
                case PAIR -> stack.copy(offset, 2 * Integer.BYTES);
            };
            if (bytes != null) {
                captured.put(sample.tid(), time, bytes);
            }
        }
    }

    private static Bytes view(SampleRecord sample, int offset, int size) {
        return Bytes.of(
                sample.buffer().slice(offset, size).order(sample.buffer().order()));
    }
}
