package offbox.store;

import java.util.List;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.Function;
import offbox.profile.LabelKey;
import offbox.profile.RecordingInfo.CallGraph;
import offbox.profile.StackQuality;

/**
 * A constant is stored as its place in these lists, so the enums themselves may be reordered. The lists may not: files
 * depend on them. A new constant goes at the end, in a new version of the format.
 */
final class Codes {
    static final List<CallGraph> CALL_GRAPHS =
            List.of(CallGraph.NONE, CallGraph.FRAME_POINTER, CallGraph.LBR, CallGraph.DWARF);

    static final List<Event.Kind> EVENT_KINDS = List.of(
            Event.Kind.CLOCK,
            Event.Kind.COUNTER,
            Event.Kind.TRACEPOINT,
            Event.Kind.OFF_CPU,
            Event.Kind.FOLDED,
            Event.Kind.SUMMED_TIME,
            Event.Kind.SUMMED_BYTES,
            Event.Kind.SUMMED_WEIGHT,
            Event.Kind.UNWEIGHED);

    static final List<RecordedBinary.Kind> BINARY_KINDS = List.of(
            RecordedBinary.Kind.USER,
            RecordedBinary.Kind.VDSO,
            RecordedBinary.Kind.JIT,
            RecordedBinary.Kind.KERNEL,
            RecordedBinary.Kind.MODULE,
            RecordedBinary.Kind.BPF,
            RecordedBinary.Kind.OPAQUE);

    static final List<Binary.Status> STATUSES = List.of(
            Binary.Status.FOUND,
            Binary.Status.UNVERIFIED,
            Binary.Status.MISMATCH,
            Binary.Status.MISSING,
            Binary.Status.IMPORTED);

    static final List<Binary.Names> NAMES =
            List.of(Binary.Names.NONE, Binary.Names.EXPORTED_ONLY, Binary.Names.SYMBOL_TABLE, Binary.Names.DEBUG_INFO);

    static final List<Function.Kind> FUNCTION_KINDS = List.of(
            Function.Kind.NAMED,
            Function.Kind.UNNAMED,
            Function.Kind.GAP,
            Function.Kind.INCOMPLETE,
            Function.Kind.SYSCALL,
            Function.Kind.WAIT);

    static final List<StackQuality> QUALITIES = List.of(
            StackQuality.COMPLETE,
            StackQuality.REPAIRED,
            StackQuality.CUT,
            StackQuality.STOPPED,
            StackQuality.RECORDED,
            StackQuality.GAPS);

    static final List<Extent> EXTENTS = List.of(
            Extent.WHOLE,
            Extent.EXIT_ONLY,
            Extent.ENTRY_ONLY,
            Extent.UNFINISHED,
            Extent.OPEN_AT_START,
            Extent.OPEN_AT_END,
            Extent.TOTAL);

    static final List<LabelKey.Type> LABEL_TYPES = List.of(
            LabelKey.Type.TEXT,
            LabelKey.Type.NUMBER,
            LabelKey.Type.ADDRESS,
            LabelKey.Type.DURATION,
            LabelKey.Type.THREAD,
            LabelKey.Type.CPU,
            LabelKey.Type.WORDS,
            LabelKey.Type.STACK);

    static final List<Diagnostic.Severity> SEVERITIES = List.of(Diagnostic.Severity.WARNING, Diagnostic.Severity.INFO);

    static final List<Diagnostic.Topic> TOPICS = List.of(
            Diagnostic.Topic.RECORDING, Diagnostic.Topic.STACKS, Diagnostic.Topic.SYMBOLS, Diagnostic.Topic.PERIODS);

    private Codes() {}
}
