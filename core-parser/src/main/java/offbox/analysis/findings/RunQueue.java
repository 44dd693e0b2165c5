package offbox.analysis.findings;

import java.util.List;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Split;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.WaitReason;
import offbox.text.Units;

/** Time in which threads could have run, and had no CPU. */
final class RunQueue implements Finder {
    @Override
    public List<Finding> find(Inquiry inquiry) {
        IntervalTable waits = inquiry.profile.waits();
        LabelColumn queued = waits.label(LabelKeys.RUN_QUEUE);
        Sums<String> threads = new Sums<>();
        long total = 0;
        for (int row = 0; row < waits.size(); row++) {
            long nanos = WaitReason.of(waits, row) == WaitReason.PREEMPTED ? waits.length(row) : queued.number(row);
            total += nanos;
            threads.add(inquiry.profile.threads().get(waits.thread(row)).name(), nanos);
        }
        if (inquiry.shareOfTime(total) < Findings.STANDS_OUT) {
            return List.of();
        }
        String most =
                threads.mostOf(total).map(name -> ", " + name + " most of all").orElse("");
        int cpus = inquiry.profile.info().cpuCount();
        String message = "Threads were ready to run but had no CPU for " + Units.duration(total) + most + "."
                + (cpus > 0 ? " The machine has " + Units.count(cpus, "CPU") + "." : "");
        return List.of(new Finding(
                "run-queue",
                inquiry.shareOfTime(total),
                message,
                Exhibit.of(
                        Exhibit.View.STACKS,
                        inquiry.withoutIdle(CostKind.OFF_CPU).withSplit(Split.COMM))));
    }
}
