package offbox.load.script;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** sched_switch, as the kernel words it or as perf's plugin does: "cat:4711 [120] S ==> swapper/0:0 [120]". */
final class SwitchFields extends PrintedFields {
    private static final Pattern KERNEL = Pattern.compile(
            "prev_comm=(.{0,32}?) prev_pid=(\\d{1,9}) prev_prio=(-?\\d{1,9}) prev_state=(\\S+) ==> next_comm=(.{0,32}?) next_pid=(\\d{1,9}) next_prio=(-?\\d{1,9})");
    private static final Pattern PLUGIN =
            Pattern.compile("(.{0,32}?):(\\d{1,9}) \\[(-?\\d{1,9})] (\\S+) ==> (.{0,32}?):(\\d{1,9}) \\[(-?\\d{1,9})]");

    /** Each letter's place is its bit. */
    private static final String STATES = "SDTtXZPIxKWN";

    private final int hostTid = layout.integer("common_pid");
    private final int previousName = layout.text("prev_comm");
    private final int previous = layout.integer("prev_pid");
    private final int previousPriority = layout.integer("prev_prio");
    private final int state = layout.integer("prev_state");
    private final int nextName = layout.text("next_comm");
    private final int next = layout.integer("next_pid");
    private final int nextPriority = layout.integer("next_prio");

    SwitchFields(String name) {
        super(name);
    }

    @Override
    boolean read(String text, int tid, ScriptFrames stack) {
        Matcher fields = (text.startsWith("prev_comm=") ? KERNEL : PLUGIN).matcher(text);
        if (!fields.lookingAt()) {
            return false;
        }
        int bits = 0;
        for (char letter : fields.group(4).toCharArray()) {
            bits |= STATES.indexOf(letter) < 0 ? 0 : 1 << STATES.indexOf(letter);
        }
        layout.set(hostTid, Long.parseLong(fields.group(2)));
        layout.set(previousName, fields.group(1));
        layout.set(previous, Long.parseLong(fields.group(2)));
        layout.set(previousPriority, Long.parseLong(fields.group(3)));
        layout.set(state, bits);
        layout.set(nextName, fields.group(5));
        layout.set(next, Long.parseLong(fields.group(6)));
        layout.set(nextPriority, Long.parseLong(fields.group(7)));
        return true;
    }

    @Override
    String format() {
        StringBuilder names = new StringBuilder("print fmt: __print_flags(REC->prev_state, \"|\"");
        for (int bit = 0; bit < STATES.length(); bit++) {
            names.append(", { " + (1 << bit) + ", \"" + STATES.charAt(bit) + "\" }");
        }
        return super.format() + names + ")\n";
    }
}
