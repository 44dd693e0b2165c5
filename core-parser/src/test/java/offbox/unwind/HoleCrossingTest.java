package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import offbox.binaries.RecordedBinary;
import offbox.dwarf.frame.Rules;
import offbox.unwind.ToyBinary.Routine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code without tables: the rules of docs/unwinding.md on stacks made by hand. */
class HoleCrossingTest {
    private final ToyThread thread = new ToyThread();

    private Routine routine(String name) {
        return thread.app.routine(name);
    }

    private Routine hole() {
        Routine hole = routine("hole");
        hole.rule = null;
        return hole;
    }

    @Test
    void aReturnAddressThatFollowsACallOfTheHoleCrossesItWithoutAGap() {
        hole();
        RawStack stack = thread.call("main", "hole", "leaf").unwind(true);
        assertThat(thread.spell(stack)).isEqualTo("start;main?;hole;leaf");
        assertThat(stack.end()).isEqualTo(RawStack.End.ROOT);
    }

    @Test
    void aCallThroughAPointerLeavesAGap() {
        thread.call("main").enter(routine("main").callThroughPointer(), hole());
        assertThat(thread.unwound()).isEqualTo("start;main?;[gap];hole");
    }

    @Test
    void aWordThatFollowsNoCallIsPassedOver() {
        hole();
        assertThat(thread.call("main", "hole")
                        .write(2, routine("other").inside())
                        .unwound())
                .isEqualTo("start;main?;hole");
    }

    @Test
    void theReturnAddressIsFoundAboveAFrameOfAnySize() {
        Routine hole = hole();
        long returnAddress = routine("main").call(hole);
        for (int words = 0; words < 600; words++) {
            thread.restart().call("main").enter(returnAddress, hole).reserve(words * Long.BYTES);

            assertThat(thread.unwound()).as("%d words", words).isEqualTo("start;main?;hole");
        }
    }

    @Test
    void aStaleReturnAddressOfAnotherFunctionIsPassedOver() {
        hole();
        long stale = routine("main").call(routine("earlier"));
        assertThat(thread.call("main", "hole").write(2, stale).unwound()).isEqualTo("start;main?;hole");
    }

    @Test
    void aStaleAddressFromWhichUnwindingDoesNotReachTheEndIsPassedOver() {
        hole();
        long stale = routine("earlier").callThroughPointer();
        assertThat(thread.call("main", "hole").write(2, stale).unwound()).isEqualTo("start;main?;hole");
    }

    @Test
    void aWholeStaleTrailGivesWayToAProvenCallThatItPassesOver() {
        Routine hole = hole();
        Routine earlier = routine(
                "earlier"); // Its frame reaches up to the return address of main, and so looks as if start had called
        // it in main's place.
        earlier.rule = Rules.ofFrame(thread.arch, earlier.start, earlier.end(), (2 * Routine.WORDS - 3) * Long.BYTES);
        thread.enter(routine("start").callThroughPointer(), routine("main"));
        thread.enter(routine("main").call(hole), hole).write(2, earlier.callThroughPointer());
        assertThat(thread.unwound()).isEqualTo("start;main?;hole");
    }

    @ParameterizedTest
    @CsvSource({"1, start;main?;hole", "3, start;main?;hole", "4, [incomplete];hole"})
    void aCallLeadsToTheHoleThroughUpToThreeTailCalls(int jumps, String expected) {
        for (int jump = 0; jump < jumps; jump++) {
            routine("tail" + jump);
            routine("spacer" + jump);
        }
        Routine hole = hole();
        for (int jump = 0; jump < jumps; jump++) {
            routine("tail" + jump).jump(jump == jumps - 1 ? hole : routine("tail" + (jump + 1)));
        }
        thread.call("main").enter(routine("main").call(routine("tail0")), hole);
        assertThat(thread.unwound()).isEqualTo(expected);
    }

    @Test
    void aCallThroughTheLinkersStubLeadsToTheFunctionOfItsName() {
        Routine stub = routine("compress@plt");
        stub.stub = true;
        Routine compress = thread.library.routine("compress");
        compress.rule = null;
        assertThat(thread.call("main")
                        .enter(routine("main").call(stub), compress)
                        .unwound())
                .isEqualTo("start;main?;compress");
    }

    @Test
    void aMissingLibraryIsCrossedWithAGap() {
        thread.library.atHand = false;
        Routine stub = routine("sort@plt");
        stub.stub = true;
        Routine sort = thread.library.routine("sort");
        thread.call("main")
                .enter(routine("main").call(stub), sort)
                .enter(sort.callThroughPointer(), routine("compare"));
        assertThat(thread.unwound()).isEqualTo("start;main?;[gap];sort;compare");
    }

    @Test
    void aReturnAddressInAMissingBinaryIsNoCandidate() {
        thread.library.atHand = false;
        Routine outer = thread.library.routine("outer");
        assertThat(thread.enter(outer.callThroughPointer(), hole()).unwound()).isEqualTo("[incomplete];hole");
    }

    @Test
    void jitCodeIsCrossedByItsFrameRecord() {
        ToyThread jitted = new ToyThread("x86_64", RecordedBinary.Kind.JIT);
        Routine outer = jitted.library.routine("outer");
        Routine inner = jitted.library.routine("inner");
        long record = jitted.call("main")
                        .enter(jitted.running().callThroughPointer(), outer)
                        .sp()
                + 6 * Long.BYTES;
        jitted.enter(outer.inside(), inner)
                .write(6, record)
                .set(jitted.arch.framePointer(), jitted.sp() + 6 * Long.BYTES);
        assertThat(jitted.unwound()).isEqualTo("start;main?;outer?;inner");
    }

    @Test
    void aLeafWithoutATableFindsItsCallerInTheLinkRegister() {
        ToyThread arm = new ToyThread("aarch64", RecordedBinary.Kind.USER);
        Routine leaf = arm.app.routine("leaf");
        leaf.rule = null;
        arm.call("main").set(arm.arch.linkRegister(), arm.running().call(leaf)).at(leaf.inside());
        assertThat(arm.unwound()).isEqualTo("start;main?;leaf");
    }

    @Test
    void theSearchGivesUpAfterItsSteps() {
        Routine hole = hole();
        long decoy = routine("decoy").callThroughPointer();
        thread.call("main").enter(routine("main").call(hole), hole).reserve(30_000 * 9 * Long.BYTES);
        for (int word = 0; word < 30_000 * 9 - 9; word += 9) {
            thread.write(word, decoy);
        }
        assertThat(thread.unwound()).isEqualTo("[incomplete];hole");
    }
}
