package offbox.profile;

import java.util.Locale;

/** The kinds of things that last for a while in one thread. Each has an {@link IntervalTable} in a profile. */
public enum IntervalKind {
    SYSCALL("System call", "call", "system calls", "perf trace record --call-graph dwarf -- COMMAND"),
    /** The waits of one thread never overlap. Each lasts until the thread ran again. */
    WAIT("Wait", "wait", "context switches", Activity.perfCommand(Activity.CPU, Activity.WAITS)),
    /** From a probe at a function's entry to one at its return. The spans of one thread nest. */
    SPAN("Span", "span", "spans", "offbox record --causes --function NAME -- COMMAND");

    private final String title;
    private final String noun;
    private final String evidence;
    private final String howToRecord;

    IntervalKind(String title, String noun, String evidence, String howToRecord) {
        this.title = title;
        this.noun = noun;
        this.evidence = evidence;
        this.howToRecord = howToRecord;
    }

    /** The command that lists them, and their key in JSON and in a saved profile: "syscalls". */
    public String key() {
        return name().toLowerCase(Locale.ROOT) + "s";
    }

    /** "System call"; the plural adds an s. */
    public String title() {
        return title;
    }

    /** For counts: "call". */
    public String noun() {
        return noun;
    }

    /** What a recording must hold to have any. */
    public String evidence() {
        return evidence;
    }

    public String howToRecord() {
        return howToRecord;
    }

    /** Whether the thread is off the CPU meanwhile, so that they lie between its samples and not around them. */
    public boolean isOffCpu() {
        return this == WAIT;
    }

    public boolean canFail() {
        return LabelKeys.ERRNO.kinds().contains(this);
    }

    /** The label that every interval of this kind has. */
    public LabelKey nameKey() {
        return LabelKeys.of(this).get(0);
    }
}
