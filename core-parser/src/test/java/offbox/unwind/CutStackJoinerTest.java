package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import offbox.unwind.tree.StackTree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stacks that outran the copy: the rules of docs/unwinding.md on samples made by hand. */
class CutStackJoinerTest {
    private final ToyThread thread = new ToyThread();
    private final StackTree tree = new StackTree();
    private final List<Taken> taken = new ArrayList<>();

    private static final class Taken {
        int stack;
        long rootAddress;
        boolean cut;
    }

    @ParameterizedTest
    @CsvSource({"4, [incomplete];deep;a;b", "5, start?;main?;serve?;deep;a;b"})
    void aCallerIsBorrowedFromFiveVisitsButNotFromFour(int visits, String expected) {
        visit(2, "serve");
        int cut = cut("serve");
        visit(visits - 2, "serve");
        assertThat(joined(cut)).isEqualTo(expected);
    }

    @Test
    void samplesInARowAreOneVisit() {
        for (int sample = 0; sample < 10; sample++) {
            whole("main", "serve", "deep");
        }
        int cut = cut("serve");
        visit(1, "serve");
        assertThat(joined(cut)).isEqualTo("[incomplete];deep;a;b");
    }

    @Test
    void whereVisitsDisagreeTheSharedRootIsKeptAfterAGap() {
        visit(3, "serve");
        int cut = cut("serve");
        visit(3, "report");
        assertThat(joined(cut)).isEqualTo("start?;main?;[gap];deep;a;b");
    }

    @Test
    void aLaterPhaseDoesNotInheritTheCallersOfAnEarlierOne() {
        visit(6, "serve");
        int soon = cut("serve");
        for (int sample = 0; sample < 10; sample++) {
            whole("main");
        }
        int late = cut("report");
        assertThat(joined(soon)).isEqualTo("start?;main?;serve?;deep;a;b");
        assertThat(joined(late)).isEqualTo("[incomplete];deep;a;b");
    }

    @Test
    void callersThatAreCutThemselvesAreFollowedOn() {
        int cut = 0;
        for (int round = 0; round < 7; round++) {
            whole("main", "serve", "deep");
            take(thread.restart().call("main", "serve", "deep", "a", "b").copyOnly(2));
            cut = round == 3
                    ? take(thread.restart()
                            .call("main", "serve", "deep", "a", "b", "c", "d")
                            .copyOnly(2))
                    : cut;
            whole("main");
            whole("other");
        }
        assertThat(joined(cut)).isEqualTo("start?;main?;serve?;deep?;a?;b;c;d");
    }

    @Test
    void aStackThatCannotBeCompletedToARootIsLeftAsItIs() {
        int cut = 0;
        for (int round = 0; round < 7; round++) {
            take(thread.restart().call("main", "serve", "deep").copyOnly(1));
            cut = round == 3 ? cut("serve") : cut;
            whole("other");
        }
        assertThat(joined(cut)).isEqualTo("[incomplete];deep;a;b");
    }
    /** Whole stacks through deep, with a sample of something else after each. */
    private void visit(int times, String caller) {
        for (int visit = 0; visit < times; visit++) {
            whole("main", caller, "deep");
            whole("other");
        }
    }

    private void whole(String... path) {
        take(thread.restart().call(path));
    }

    private int cut(String caller) {
        return take(thread.restart().call("main", caller, "deep", "a", "b").copyOnly(2));
    }

    private int take(ToyThread running) {
        RawStack raw = running.unwind(true);
        Taken sample = new Taken();
        sample.stack = raw.addTo(tree);
        sample.rootAddress = raw.rootAddress();
        sample.cut = raw.end() == RawStack.End.COPY_ENDED;
        taken.add(sample);
        return taken.size() - 1;
    }

    private String joined(int wanted) {
        int[] stacks = taken.stream().mapToInt(sample -> sample.stack).toArray();
        new CutStackJoiner(tree, thread.catalog.sites()).join(new CutStackJoiner.Samples() {
            @Override
            public int size() {
                return stacks.length;
            }

            @Override
            public int stack(int sample) {
                return stacks[sample];
            }

            @Override
            public long rootAddress(int sample) {
                return taken.get(sample).rootAddress;
            }

            @Override
            public boolean isCut(int sample) {
                return taken.get(sample).cut;
            }

            @Override
            public void replaceStack(int sample, int joined) {
                stacks[sample] = joined;
            }
        });
        return thread.spell(IntStream.iterate(stacks[wanted], node -> node != StackTree.NONE, tree::parent)
                .map(tree::location)
                .toArray());
    }
}
