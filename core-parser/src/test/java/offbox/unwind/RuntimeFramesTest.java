package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import offbox.binaries.RecordedBinary;
import offbox.dwarf.frame.FrameRule.Convention;
import offbox.dwarf.frame.Rules;
import offbox.unwind.ToyBinary.Routine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The code of Go, the JVM, V8 and Python: the rules of docs/unwinding.md on stacks made by hand. */
class RuntimeFramesTest {
    private static final int FRAME = Routine.WORDS * Long.BYTES;

    private ToyThread thread = withJit(false);

    private static ToyThread withJit(boolean jvm) {
        return new ToyThread("x86_64", RecordedBinary.named(RecordedBinary.Kind.JIT, "/tmp/perf-1.map"), jvm);
    }

    private Routine generated(String name) {
        return thread.library.routine(name);
    }

    private Routine go(String name, Convention convention) {
        Routine routine = thread.app.routine(name);
        routine.rule = Rules.ofGo(thread.arch, routine.start, routine.end(), FRAME, convention);
        return routine;
    }

    private void enterWithRecords(Routine... callees) {
        for (Routine callee : callees) {
            thread.enterWithRecord(thread.running().callThroughPointer(), callee);
        }
    }

    private void enterWithoutRecords(Routine... callees) {
        for (Routine callee : callees) {
            thread.enter(thread.running().callThroughPointer(), callee);
        }
    }

    @Test
    void whatLiesAboveGosSwitchOfStacksIsStale() {
        go("runtime.systemstack", Convention.GO_SWITCH);
        go("runtime.gcDrain", Convention.GO);
        RawStack stack =
                thread.call("stale", "runtime.systemstack", "runtime.gcDrain").unwind(true);

        assertThat(thread.spell(stack)).isEqualTo("[incomplete];runtime.systemstack;runtime.gcDrain");
        assertThat(stack.end()).isEqualTo(RawStack.End.OTHER_STACK);
    }

    @Test
    void aSwitchThatHasNotHappenedYetIsCrossedOnlyIfItsCallIsProven() {
        Routine change = go("runtime.systemstack", Convention.GO_SWITCH);
        assertThat(thread.call("work", "runtime.systemstack").unwound()).isEqualTo("start;work;runtime.systemstack");

        thread.restart().call("work");
        enterWithoutRecords(change);
        assertThat(thread.unwound()).isEqualTo("[incomplete];runtime.systemstack");
    }

    @Test
    void javaMethodsWithFramePointersAreFollowed() {
        thread = withJit(true);
        thread.call("main");
        enterWithRecords(
                generated("stub"), generated("Interpreter"), generated("void W.top()"), generated("void W.leaf()"));

        assertThat(thread.unwound()).isEqualTo("start;main;stub;Interpreter;void W.top();void W.leaf()");
    }

    @Test
    void javaMethodsWithoutFramePointersLeaveAGapAndNoFalseCaller() {
        thread = withJit(true);
        thread.call("main");
        enterWithRecords(generated("stub"));
        enterWithoutRecords(generated("void W.top()"), generated("void W.leaf()"));

        assertThat(thread.unwound()).isEqualTo("start;main;stub?;[gap];void W.leaf()");
    }

    @Test
    void aFramePointerThatBelongsToTheInterpreterLeadsToItAndNotToItsCaller() {
        thread = withJit(true);
        thread.call("main");
        enterWithRecords(generated("stub"), generated("Interpreter"));
        // Under its record: its caller's stack pointer, and its own.
        thread.write(5, thread.sp() + FRAME).write(4, thread.sp());
        enterWithoutRecords(generated("void W.top()"), generated("void W.leaf()"));

        assertThat(thread.unwound()).isEqualTo("start;main;stub;Interpreter?;[gap];void W.leaf()");
    }

    @Test
    void v8sBuiltinsAreCrossedByTheirFrameRecords() {
        Routine forEach = thread.app.routine("Builtins_ArrayForEach");
        forEach.rule = null;
        thread.call("main");
        enterWithRecords(generated("JS:*each a.js:1:1"), forEach, generated("JS:~visit a.js:2:1"));

        assertThat(thread.unwound()).isEqualTo("start;main;JS:*each a.js:1:1;Builtins_ArrayForEach;JS:~visit a.js:2:1");
    }

    @Test
    void aFunctionThatHasNoFrameYetKeepsItsCaller() {
        thread.call("main");
        enterWithRecords(generated("JS:*outer a.js:1:1"));
        enterWithoutRecords(generated("JS:*inner a.js:2:1"));
        thread.reserve(Long.BYTES - FRAME);

        assertThat(thread.unwound()).isEqualTo("start;main;JS:*outer a.js:1:1;JS:*inner a.js:2:1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pythonsTrampolineTakesOneWordWithOrWithoutAMap(boolean hasMap) {
        thread.library.atHand = hasMap;
        thread.call("main");
        enterWithoutRecords(generated("py::work:a.py"));
        thread.reserve(2 * Long.BYTES - FRAME);
        enterWithoutRecords(thread.app.routine("_PyEval_EvalFrameDefault"));

        assertThat(thread.unwound()).isEqualTo("start;main;py::work:a.py;_PyEval_EvalFrameDefault");
    }
}
