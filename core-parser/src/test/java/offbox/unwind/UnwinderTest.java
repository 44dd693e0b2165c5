package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import offbox.arch.SignalFrame;
import offbox.binaries.RecordedBinary;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.RuleRow;
import offbox.dwarf.frame.Rules;
import offbox.unwind.ToyBinary.Routine;
import offbox.unwind.tree.Location;
import org.junit.jupiter.api.Test;

/** Unwinding by tables: the rules of docs/unwinding.md on stacks made by hand. */
class UnwinderTest {
    private static final int USER_CODE_SEGMENT = 0x33;
    private final ToyThread thread = new ToyThread();

    @Test
    void theTablesLeadToTheStartOfTheThread() {
        RawStack stack = thread.call("main", "work", "leaf").unwind(true);
        assertThat(thread.spell(stack)).isEqualTo("start;main;work;leaf");
        assertThat(stack.end()).isEqualTo(RawStack.End.ROOT);
    }

    @Test
    void aCallerIsNamedAtItsReturnAddressLessOne() {
        thread.call("main");
        Routine main = thread.running();
        thread.app.routine("neighbour"); // The call is the last instruction of main.
        assertThat(thread.enter(main.end(), thread.app.routine("abort")).unwound())
                .isEqualTo("start;main;abort");
    }

    @Test
    void aFramePointerIsTakenFromTheCalleeThatSavedIt() {
        Routine varying = thread.app.routine("varying");
        Routine leaf = thread.app.routine("leaf");
        varying.rule = Rules.ofFramePointer(thread.arch, varying.start, varying.end());
        leaf.rule = Rules.ofFramePointer(thread.arch, leaf.start, leaf.end());
        long outer = thread.call("main", "varying").sp() + 6 * Long.BYTES;
        thread.reserve(4096).call("leaf").write(6, outer);
        assertThat(thread.set(thread.arch.framePointer(), thread.sp() + 6 * Long.BYTES)
                        .unwound())
                .isEqualTo("start;main;varying;leaf");
    }

    @Test
    void aStackDeeperThanItsCopyIsCut() {
        RawStack stack = thread.call("main", "a", "b", "c").copyOnly(2).unwind(true);
        assertThat(thread.spell(stack)).isEqualTo("[incomplete];a;b;c");
        assertThat(stack.end()).isEqualTo(RawStack.End.COPY_ENDED);
    }

    @Test
    void withoutRepairAStackStopsAtCodeWithoutATable() {
        thread.app.routine("assembly").rule = null;
        RawStack stack = thread.call("main", "assembly", "leaf").unwind(false);
        assertThat(thread.spell(stack)).isEqualTo("[incomplete];assembly;leaf");
        assertThat(stack.end()).isEqualTo(RawStack.End.NO_RULE);
    }

    @Test
    void aThreadStartsInCloneEvenWithoutATable() {
        Routine clone = thread.app.routine("clone3");
        clone.rule = null;
        Routine worker = thread.app.routine("worker");
        assertThat(thread.enter(clone.call(worker), worker).unwound()).isEqualTo("clone3;worker");
    }

    @Test
    void aCoroutineIsARootOfItsOwn() {
        thread.app.routine("before").rule = null;
        Routine entry = thread.app.routine("start_context");
        RawStack stack = thread.enter(entry.start, thread.app.routine("body")).unwind(true);
        assertThat(thread.spell(stack)).isEqualTo("start_context;body");
        assertThat(stack.end()).isEqualTo(RawStack.End.ROOT);
    }

    @Test
    void aTrampolineAndTheCodeThatASignalStruckAreNamedAtTheirExactAddresses() {
        thread.call("main");
        thread.app.routine("before_struck");
        long struck = thread.call("struck").running().start;
        assertThat(deliverSignal(thread.sp(), struck).unwound()).isEqualTo("start;main;struck;restore;handler");
    }

    @Test
    void aHandlerOnAnAlternateStackStops() {
        long struck = thread.call("main").running().inside();
        long sp = thread.sp();
        thread.reserve(1 << 20);
        // A C library's table covers the byte before the trampoline too, where its caller would be looked up.
        FrameRule rule = RuleRow.of(thread.arch, thread.arch.signalFrames().get(0));
        thread.app.routine("before_restore").rule = rule;
        Routine restore = thread.app.routine("restore");
        restore.rule = rule;
        RawStack stack = pushSignalFrame(sp, struck, restore).copyOnly(20).unwind(true);
        assertThat(thread.spell(stack)).isEqualTo("[incomplete];main;restore;handler");
        assertThat(stack.end()).isEqualTo(RawStack.End.OTHER_STACK);
    }

    @Test
    void aStackHasALimitedDepth() {
        for (int depth = 0; depth < 40_000; depth++) {
            thread.call("recurse");
        }
        RawStack stack = thread.unwind(true);
        assertThat(stack.size).isEqualTo(Stepper.DEEPEST_STACK + 1);
        assertThat(stack.locations[stack.size - 1]).isEqualTo(Location.INCOMPLETE);
    }

    @Test
    void theAddressOfAReturnProbeEndsTheStackAndIsNoFrame() {
        ToyThread probed = new ToyThread("x86_64", RecordedBinary.named(RecordedBinary.Kind.USER, "[uprobes]"), false);
        probed.library.atHand = false;
        RawStack stack = probed.call("main")
                .enter(probed.library.base, probed.app.routine("probed"))
                .call("leaf")
                .unwind(true);

        assertThat(probed.spell(stack)).isEqualTo("[incomplete];probed;leaf");
        assertThat(stack.end()).isEqualTo(RawStack.End.RETURN_PROBE);
    }

    /** The trampoline has no table, so the frame is known by its shape. */
    private ToyThread deliverSignal(long sp, long pc) {
        thread.app.routine("before_restore").rule = null;
        Routine restore = thread.app.routine("restore");
        restore.rule = null;
        return pushSignalFrame(sp, pc, restore);
    }

    private ToyThread pushSignalFrame(long sp, long pc, Routine restore) {
        SignalFrame layout = thread.arch.signalFrames().get(0);
        return thread.reserve(1024)
                .write(layout.offsetOf(thread.arch.stackPointer()) / Long.BYTES, sp)
                .write(layout.pcOffset() / Long.BYTES, pc)
                .write(layout.codeSegmentOffset() / Long.BYTES, USER_CODE_SEGMENT)
                .enter(restore.start, thread.app.routine("handler"));
    }
}
