package offbox.analysis.intervals;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.WaitReason;
import offbox.text.Units;

/** The intervals of one kind in words, by row. Safe on any thread. */
public sealed class IntervalText permits SyscallText {
    final Profile profile;
    final IntervalTable table;

    IntervalText(Profile profile, IntervalKind kind) {
        this.profile = profile;
        table = profile.intervals(kind);
    }

    public static IntervalText of(Profile profile, IntervalKind kind) {
        return kind == IntervalKind.SYSCALL ? new SyscallText(profile) : new IntervalText(profile, kind);
    }

    /** What it was: "sleeping". */
    public String headline(int row) {
        return table.name(row);
    }

    /** Whether the {@link #headline} already says what a label does, or the label is not for people. */
    boolean isInHeadline(LabelKey key) {
        return key.equals(table.kind().nameKey())
                || key.equals(LabelKeys.LOCK_ADDRESS)
                || key.equals(LabelKeys.SPAN_DEPTH);
    }

    /** "1.25 ms"; "≥ 1.25 ms" if it lasted longer than was recorded; "?" if it is not known. */
    public final String duration(int row) {
        if (table.extent(row).isExact()) {
            return Units.duration(table.length(row));
        }
        return table.length(row) > 0 ? "≥ " + Units.duration(table.length(row)) : "?";
    }

    /** The name of the function that made the call or waited, or "". */
    public final String caller(int row) {
        return Callers.nameOf(profile, table.stack(row));
    }

    /** The labels that the headline leaves out, by their titles. */
    public final Map<String, String> facts(int row) {
        Map<String, String> facts = new LinkedHashMap<>();
        for (LabelColumn label : told(row)) {
            facts.put(label.key().title(), LabelText.of(profile, label, row, table.cpu(row)));
        }
        return facts;
    }

    /** The titles that the {@link #facts} of any row may have. */
    public final List<String> factTitles() {
        return table.labels().columns().stream()
                .map(LabelColumn::key)
                .filter(key -> !isInHeadline(key))
                .map(LabelKey::title)
                .toList();
    }

    /** The headline and the labels on one line: "sleeping, woken by shop/411, 8.20 µs in the run queue". */
    public final String sentence(int row) {
        StringBuilder text = new StringBuilder(headline(row));
        for (LabelColumn label : told(row)) {
            String title = label.key().title().toLowerCase(Locale.ROOT);
            switch (label.key().type()) {
                case THREAD -> text.append(", ").append(title).append(' ').append(thread(label.code(row)));
                case CPU ->
                    text.append(", from CPU ")
                            .append(table.cpu(row))
                            .append(" to ")
                            .append(label.code(row));
                case DURATION -> {
                    // A preempted thread is in the run queue all the time.
                    if (WaitReason.of(table, row) != WaitReason.PREEMPTED) {
                        text.append(", ")
                                .append(Units.duration(label.number(row)))
                                .append(' ')
                                .append(title);
                    }
                }
                default ->
                    text.append(", ")
                            .append(title)
                            .append(' ')
                            .append(LabelText.of(profile, label, row, table.cpu(row)));
            }
        }
        String remark = table.extent(row).remark();
        return remark.isEmpty() ? text.toString() : text + " <" + remark + ">";
    }

    /** "worker/413" */
    public final String thread(int index) {
        RecordedThread thread = profile.threads().get(index);
        return thread.name() + "/" + thread.tid();
    }

    private List<LabelColumn> told(int row) {
        List<LabelColumn> told = new ArrayList<>();
        for (LabelColumn label : table.labels().columns()) {
            boolean sameCpu = label.key().type() == LabelKey.Type.CPU
                    && (table.cpu(row) == SampleTable.NO_CPU || table.cpu(row) == label.code(row));
            if (label.has(row) && !isInHeadline(label.key()) && !sameCpu) {
                told.add(label);
            }
        }
        return told;
    }
}
