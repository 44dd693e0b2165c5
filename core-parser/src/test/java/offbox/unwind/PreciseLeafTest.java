package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import offbox.unwind.ToyBinary.Routine;
import org.junit.jupiter.api.Test;

/** A precise event's address is the leaf, wherever the thread had got to when its stack was taken. */
class PreciseLeafTest {
    private final ToyThread thread = new ToyThread();

    private RawStack mended(long exact) {
        RawStack stack = thread.unwind(true);
        new PreciseLeaf(thread.catalog).mend(thread.siteAt(exact), stack);
        return stack;
    }

    @Test
    void inOneFunctionOnlyTheAddressChanges() {
        long exact = thread.call("main", "work").running().start;
        RawStack stack = mended(exact);

        assertThat(thread.spell(stack)).isEqualTo("start;main;work");
        assertThat(stack.locations[0]).isEqualTo(thread.siteAt(exact).location());
    }

    @Test
    void aFunctionThatWasEnteredSinceIsTakenOff() {
        thread.call("main", "work", "spin");

        assertThat(thread.spell(mended(thread.app.routine("work").inside()))).isEqualTo("start;main;work");
    }

    @Test
    void aFunctionThatHasReturnedSinceIsPutBack() {
        Routine spin = thread.app.routine("spin");
        thread.call("main", "work").at(thread.running().call(spin) + 3);

        assertThat(thread.spell(mended(spin.inside()))).isEqualTo("start;main;work;spin");
    }

    @Test
    void aFunctionThatTheCallerCannotHaveCalledStandsAfterAGap() {
        thread.call("main", "work");

        assertThat(thread.spell(mended(thread.app.routine("other").inside()))).isEqualTo("start;main;[gap];other");
    }
}
