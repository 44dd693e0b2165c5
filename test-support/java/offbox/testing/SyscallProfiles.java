package offbox.testing;

import java.util.List;
import offbox.Intervals;
import offbox.profile.Extent;
import offbox.profile.Function;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;

/** Profiles of system calls alone, spelled as text. */
public final class SyscallProfiles {
    private SyscallProfiles() {}

    /**
     * A line is "STACK NAME COUNT MICROSECONDS", with the stack as in {@link Profiles}. The calls of a line last from
     * that long to a tenth longer.
     */
    public static Profile of(String... lines) {
        Profiles frames = new Profiles().thread(100, 100, "app");
        int[] callers = new int[lines.length];
        for (int line = 0; line < lines.length; line++) {
            callers[line] = frames.stack(lines[line].split(" ", -1)[0]);
        }
        Profile empty = frames.build();
        StackTable.Builder stacks = empty.stacks().toBuilder();
        IntervalTable.Builder calls = new IntervalTable.Builder(IntervalKind.SYSCALL, 0);
        long time = 0;
        for (int line = 0; line < lines.length; line++) {
            String[] words = lines[line].split(" ", -1);
            int leaf = stacks.function(Function.marker(Function.Kind.SYSCALL, words[1]));
            int stack = stacks.stack(callers[line], StackFrame.of(leaf));
            int count = Integer.parseInt(words[2]);
            for (int call = 0; call < count; call++) {
                long duration = Long.parseLong(words[3]) * (1000 + 100L * call / count);
                int row = calls.add(time, 0, SampleTable.NO_CPU, words[1], stack);
                Intervals.end(calls, row, Extent.WHOLE, duration, 0, null);
                time += duration;
            }
        }
        return empty.toBuilder()
                .events(List.of())
                .stacks(stacks.build())
                .intervals(calls.build())
                .timeRange(0, time)
                .build();
    }
}
