package offbox.load.waiting;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.load.causes.CauseLabels;
import offbox.load.causes.ProcessFacts;
import offbox.load.spans.InnermostSpans;
import offbox.load.spans.SpanPairing;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.profile.Event;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;

/** The last step of loading: it turns tracepoint samples and switch records into system calls and waits. */
public final class Waiting {
    private Waiting() {}

    /** The profile with its calls and waits, and their stacks; the same profile if it cannot have any. */
    public static Profile addTo(Profile profile, ContextSwitches switches) {
        return addTo(profile, switches, ProcessFacts.NONE, true);
    }

    /** The same, with what else is known of its processes to name locks and targets by, if {@code targets} are wanted. */
    public static Profile addTo(Profile profile, ContextSwitches switches, ProcessFacts facts, boolean targets) {
        boolean relevant = switches.size() > 0;
        int undescribed = 0;
        for (Event event : profile.events()) {
            relevant |= event.kind() == Event.Kind.TRACEPOINT || event.kind() == Event.Kind.OFF_CPU;
            if (event.kind() == Event.Kind.TRACEPOINT && event.format() == null) {
                undescribed++;
            }
        }
        if (!relevant) {
            return profile;
        }
        List<Diagnostic> diagnostics = new ArrayList<>(profile.diagnostics());
        if (undescribed > 0) {
            diagnostics.add(WaitingNotes.noTracingData(undescribed));
        }
        WaitInputs inputs = inputs(profile, switches);
        IntervalTable calls = SyscallPairing.pair(inputs, diagnostics);
        IntervalTable waits = WaitFinder.find(inputs, switches, calls, diagnostics);
        long start = waits.size() == 0 ? inputs.start() : Math.min(inputs.start(), waits.start(0));
        IntervalTable spans = SpanPairing.pair(
                profile,
                facts.spanNames(),
                inputs.losses()::intactUntil,
                thread -> Math.min(
                        inputs.end(), inputs.tasks().death(inputs.tasks().of(thread))));
        Profile timed = profile.toBuilder()
                .stacks(inputs.stacks().build())
                .intervals(spans)
                .intervals(calls)
                .intervals(waits)
                .timeRange(start, inputs.end())
                .diagnostics(diagnostics)
                .build();
        Profile woken = timed.toBuilder()
                .intervals(ExitWakers.addTo(timed, inputs.tasks()))
                .build();
        Profile spanned = InnermostSpans.addTo(woken);
        return targets || waits.size() > 0 ? CauseLabels.addTo(spanned, facts, inputs.losses()::intactUntil) : spanned;
    }

    private static WaitInputs inputs(Profile profile, ContextSwitches switches) {
        List<TracepointFormat> formats = new ArrayList<>();
        for (Event event : profile.events()) {
            formats.add(TracepointFormat.parse(event.format() == null ? "" : event.format()));
        }
        long start = profile.startNanos();
        long end = profile.endNanos();
        if (switches.size() > 0) {
            start = profile.samples().size() == 0 ? switches.time(0) : Math.min(start, switches.time(0));
            end = Math.max(end, switches.time(switches.size() - 1));
        }
        Tasks tasks = new Tasks(profile.threads(), switches);
        return new WaitInputs(profile, formats, tasks, new LossWindows(profile), new LeafStacks(profile), start, end);
    }
}
