package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import offbox.dwarf.frame.FrameRule.Convention;
import offbox.dwarf.frame.Rules;
import offbox.unwind.ToyBinary.Routine;
import org.junit.jupiter.api.Test;

/** Chains that the kernel walked: the rules of docs/unwinding.md on code made by hand. */
class ChainLinksTest {
    private final ToyThread thread = new ToyThread();
    private final Routine main = framed("main");
    private final Routine work = framed("work");

    private Routine framed(String name) {
        Routine routine = thread.app.routine(name);
        routine.rule = Rules.ofFramePointer(thread.arch, routine.start, routine.end());
        return routine;
    }

    private Routine go(String name, int frameBytes, Convention convention) {
        Routine routine = thread.app.routine(name);
        routine.rule = Rules.ofGo(thread.arch, routine.start, routine.end(), frameBytes, convention);
        return routine;
    }

    private String read(long... chain) {
        return thread.spell(thread.chain(chain));
    }

    @Test
    void aChainThroughFrameRecordsStaysAsItIs() {
        Routine leaf = framed("leaf");

        assertThat(read(leaf.inside(), work.call(leaf), main.call(work))).isEqualTo("main;work;leaf");
    }

    @Test
    void theSkippedCallerOfCodeWithoutAFramePointerIsAGap() {
        Routine leaf = thread.app.routine("leaf");

        assertThat(read(leaf.inside(), main.call(work))).isEqualTo("main;[gap];leaf");
    }

    @Test
    void aWordThatFollowsNoCallIsNoCaller() {
        Routine leaf = thread.app.routine("leaf");
        long stale = framed("register_tm_clones").inside();

        assertThat(read(leaf.inside(), stale, main.call(work))).isEqualTo("main;[gap];leaf");
        assertThat(read(leaf.inside(), stale)).isEqualTo("[incomplete];leaf");
    }

    @Test
    void inGoTheSkippedCallerIsTheFunctionThatWasCalled() {
        Routine leaf = go("main.leaf", 8, Convention.GO);
        Routine middle = go("main.middle", 32, Convention.GO);
        Routine top = go("main.top", 32, Convention.GO);

        assertThat(read(leaf.inside(), top.call(middle))).isEqualTo("main.top;main.middle?;main.leaf");
        assertThat(read(leaf.inside(), top.callThroughPointer())).isEqualTo("main.top;[gap];main.leaf");
    }

    @Test
    void aChainCrossesGosSystemStackButEndsWhereAGoroutineWasLeft() {
        Routine callee = go("runtime.schedule", 32, Convention.GO);
        Routine visit = go("runtime.systemstack", 16, Convention.GO_SWITCH);
        Routine departure = go("runtime.mcall", 16, Convention.GO_DEPARTURE);
        Routine top = go("main.top", 32, Convention.GO);

        assertThat(read(callee.inside(), visit.callThroughPointer(), top.call(visit)))
                .isEqualTo("main.top;runtime.systemstack;runtime.schedule");
        assertThat(read(callee.inside(), departure.callThroughPointer(), top.call(departure)))
                .isEqualTo("[incomplete];runtime.mcall;runtime.schedule");
    }
}
