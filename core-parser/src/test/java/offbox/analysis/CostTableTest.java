package offbox.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.profile.Event;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class CostTableTest {
    private static Analysis analyze(String... stacks) {
        return new Analyzer(Profiles.folded(stacks)).analyze(Query.DEFAULT);
    }

    private static List<String> named(Analysis analysis, List<CostRow> rows) {
        return rows.stream()
                .map(row -> analysis.functions().get(row.function()).name() + " " + row.total() + "/" + row.self())
                .toList();
    }

    @Test
    void aFunctionHasOneRowWhetherInlinedOrCalledAndHolesHaveNone() {
        Analysis analysis = analyze("main;walk;walk*;hash 3", "[incomplete];walk 1", "main;[gap];hash 2");
        assertThat(named(analysis, analysis.table(Dimension.SYMBOL)))
                .containsExactly("hash 5/5", "walk 4/1", "main 5/0");
    }

    @Test
    void theHottestAreTheFirstRowsThatHaveASelfCost() {
        Analysis analysis = analyze("main;d 1", "main;b 4", "main;c;a 9", "main;c 4", "main;e 7", "[gap] 20");
        assertThat(named(analysis, analysis.hottest(3))).containsExactly("a 9/9", "e 7/7", "c 13/4");
        assertThat(named(analysis, analysis.hottest(9))).containsExactly("a 9/9", "e 7/7", "c 13/4", "b 4/4", "d 1/1");
    }

    @Test
    void aBinaryCountsOnceThoughAStackLeavesAndEntersIt() {
        assertThat(analyze("main;qsort@libc;cmp;strcmp@libc 3", "main 1").table(Dimension.DSO))
                .extracting(CostRow::self, CostRow::total)
                .containsExactly(tuple(3L, 3L), tuple(1L, 4L));
    }

    @Test
    void theCallsOfAnInnerInvocationAreListedToo() {
        Analysis analysis = analyze("main;eval;call;eval;add 3", "main;eval;call;eval;call;eval 1");
        int eval = analysis.functions().find(FunctionRef.parse("eval"));
        assertThat(named(analysis, analysis.directCallees(eval))).containsExactly("add 3/3", "call 4/0");
        assertThat(named(analysis, analysis.directCallers(eval))).containsExactly("call 4/1", "main 4/0");
    }

    @Test
    void withoutInlinedFramesTheCostFallsOnTheLineOfTheCall() {
        StackTable.Builder stacks = new StackTable.Builder();
        int outer = stacks.function(Function.marker(Function.Kind.NAMED, "outer"));
        int inner = stacks.function(Function.marker(Function.Kind.NAMED, "inner"));
        int call = stacks.stack(StackTable.NONE, new StackFrame(outer, 16, false, true, "a.c", 7));
        int leaf = stacks.stack(call, new StackFrame(inner, 16, true, false, "b.h", 30));
        Analyzer analyzer = new Analyzer(new Profile.Builder(
                        RecordingInfo.UNKNOWN,
                        stacks.build(),
                        new SampleTable.Builder(1)
                                .add(0, 0, 0, 0, 5, leaf, StackQuality.REPAIRED)
                                .build())
                .events(List.of(new Event("cycles", Event.Kind.COUNTER, 0, 5, null)))
                .threads(List.of(new RecordedThread(0, 1, 1, "app", "app", "x86_64")))
                .build());
        assertThat(analyzer.analyze(Query.DEFAULT).table(Dimension.SRCLINE))
                .extracting(CostRow::file, CostRow::line, CostRow::self, CostRow::total)
                .containsExactly(tuple("b.h", 30, 5L, 5L), tuple("a.c", 7, 0L, 5L));
        assertThat(analyzer.analyze(Query.DEFAULT.withShape(Shape.DEFAULT.withInlined(false)))
                        .linesOf(outer))
                .extracting(CostRow::line, CostRow::self)
                .containsExactly(tuple(7, 5L));
        CallTree tree = analyzer.analyze(Query.DEFAULT.withSplit(Split.THREAD)).topDown();
        assertThat(IntStream.iterate(
                                tree.heaviestChild(CallTree.ROOT), node -> node != CallTree.NONE, tree::heaviestChild)
                        .mapToObj(tree::inferred))
                .containsExactly(false, true, false);
    }

    @Test
    void aSearchCountsAStackOnceAndAMalformedOneFindsNothing() {
        Analysis analysis = analyze("main;read_a;read_b 3", "main;operator() 1");
        assertThat(analysis.search(new FunctionSearch("READ", false)).share()).isEqualTo(0.75);
        assertThat(analysis.search(new FunctionSearch("r()", false)).weight()).isEqualTo(1);
        assertThat(new FunctionSearch("a(", true).problem()).isEqualTo("Unclosed group at character 2");
        assertThat(analysis.search(new FunctionSearch("a(", true)).weight()).isZero();
    }

    @Test
    void tablesAndTreesAgreeWithCountingStackByStack() {
        Random random = new Random(4);
        Profiles builder = new Profiles();
        Map<String, Long> expected = new HashMap<>();
        for (int sample = 0; sample < 3000; sample++) {
            int tid = random.nextInt(5);
            List<String> stack = new ArrayList<>();
            random.ints(1 + random.nextInt(9), 0, 6).forEach(function -> stack.add("f" + function));
            builder.thread(1, tid, "t").samples(String.join(";", stack) + " 1");
            if (sample >= 500 && !stack.contains("f5")) {
                new HashSet<>(stack).forEach(name -> expected.merge(tid + name, 1L, Long::sum));
            }
        }
        Query query = Query.DEFAULT
                .withTime(new TimeRange(500 * Profiles.MILLISECOND, TimeRange.NO_END))
                .plus(Transform.drop(FunctionRef.parse("f5")));
        Analysis analysis = new Analyzer(builder.build()).analyze(query);
        Map<String, Long> found = new HashMap<>();
        for (CostRow row : analysis.table(Dimension.TID, Dimension.SYMBOL)) {
            found.put(
                    analysis.profile().threads().get(row.thread()).tid()
                            + analysis.functions().get(row.function()).name(),
                    row.total());
        }
        assertThat(found).isEqualTo(expected);
        CallTree bottomUp = analysis.bottomUp();
        assertThat(bottomUp.children(CallTree.ROOT)).hasSize(5);
        for (int node : bottomUp.children(CallTree.ROOT)) {
            CostRow row = analysis.costOf(bottomUp.function(node));
            assertThat(bottomUp.total(node)).isEqualTo(row.self());
            assertThat(analysis.callers(row.function()).total(CallTree.ROOT)).isEqualTo(row.total());
        }
    }
}
