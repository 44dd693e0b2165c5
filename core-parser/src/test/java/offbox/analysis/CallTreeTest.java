package offbox.analysis;

import static offbox.analysis.Trees.lines;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import offbox.analysis.flame.FlameLayout;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.CallTree;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class CallTreeTest {
    private static Analysis analyze(Query query, String... stacks) {
        return new Analyzer(Profiles.folded(stacks)).analyze(query);
    }

    private static List<String> transformed(Transform transform, String... stacks) {
        return lines(analyze(Query.DEFAULT.plus(transform), stacks).topDown());
    }

    private static FunctionRef ref(String name) {
        return FunctionRef.parse(name);
    }

    @Test
    void siblingsAreInNameOrderAndAnInlinedCallIsItsOwnNode() {
        assertThat(lines(analyze(Query.DEFAULT, "main;z 1", "main;a* 2", "main;a 3", "main 4")
                        .topDown()))
                .containsExactly("main 10/4", "main;a 3/3", "main;a* 2/2", "main;z 1/1");
    }

    @Test
    void bottomUpStartsFromSelfCost() {
        assertThat(lines(analyze(Query.DEFAULT, "main;b;hash 3", "main;a;hash 2", "main;a 1")
                        .bottomUp()))
                .containsExactly(
                        "a 1/1",
                        "a;main 1/0",
                        "hash 5/5",
                        "hash;a 2/0",
                        "hash;a;main 2/0",
                        "hash;b 3/0",
                        "hash;b;main 3/0");
    }

    @Test
    void callersAndCalleesCountARecursionOnce() {
        Analysis analysis = analyze(Query.DEFAULT, "main;walk;walk;hash 3", "main;walk 1", "idle;walk;hash 2");
        int walk = analysis.functions().find(ref("walk"));
        assertThat(analysis.callers(walk).total(CallTree.ROOT)).isEqualTo(6);
        assertThat(lines(analysis.callers(walk))).containsExactly("idle 2/0", "main 4/0");
        assertThat(lines(analysis.callees(walk))).containsExactly("hash 2/2", "walk 3/0", "walk;hash 3/3");
    }

    @Test
    void hiddenInlinedAndKernelFramesGiveTheirCostToTheCaller() {
        Query query = Query.DEFAULT.withShape(Shape.DEFAULT.withInlined(false).withKernel(false));
        assertThat(lines(analyze(
                                query,
                                "main;a*;b 1",
                                "main;a* 2",
                                "main;sys@kernel;vfs@kernel 4",
                                "idle@kernel;halt@kernel 8")
                        .topDown()))
                .containsExactly("[kernel.kallsyms] 8/8", "main 7/6", "main;b 1/1");
    }

    @Test
    void focusRootsTheTreeAtTheOutermostCall() {
        assertThat(transformed(Transform.focus(ref("f")), "main;f;g;f 1", "other;f 2", "main;g 4"))
                .containsExactly("f 3/2", "f;g 1/0", "f;g;f 1/1");
    }

    @Test
    void dropRemovesWholeStacks() {
        assertThat(transformed(Transform.drop(ref("f")), "main;f;g 1", "main;g 4"))
                .containsExactly("main 4/0", "main;g 4/4");
    }

    @Test
    void mergeHandsCostAndCalleesToTheCaller() {
        assertThat(transformed(Transform.merge(ref("f")), "main;f;g 1", "main;f 2", "main;g 4"))
                .containsExactly("main 7/2", "main;g 5/5");
    }

    @Test
    void mergingAFunctionGivesTheTreeOfTheStacksWithoutIt() {
        Random random = new Random(8);
        for (int round = 0; round < 40; round++) {
            String[] stacks = new String[30];
            Arrays.setAll(
                    stacks,
                    index -> random.ints(1 + random.nextInt(5), 0, 6)
                            .mapToObj(function -> "abcdef".substring(function, function + 1))
                            .collect(Collectors.joining(";", index == 0 ? "main;f;" : "main;", " 1")));
            String[] without =
                    Arrays.stream(stacks).map(stack -> stack.replace(";f", "")).toArray(String[]::new);

            assertThat(transformed(Transform.merge(ref("f")), stacks))
                    .isEqualTo(transformed(Transform.merge(ref("absent")), without));
        }
    }

    @Test
    void collapsingARecursionAlsoFoldsIndirectCalls() {
        assertThat(transformed(Transform.collapseRecursion(ref("f")), "main;f;f;g;f;h 1", "main;f;g 2", "main;f;f 4"))
                .containsExactly("main 7/0", "main;f 7/4", "main;f;g 2/2", "main;f;h 1/1");
    }

    @Test
    void collapsingABinaryKeepsItsCallbacks() {
        assertThat(transformed(
                        Transform.collapseBinary("libc"), "main;qsort@libc;msort@libc;cmp 1", "main;puts@libc 2"))
                .containsExactly("main 3/0", "main;[libc] 3/2", "main;[libc];cmp 1/1");
    }

    @Test
    void aReferenceTellsBinariesApartAndAllowsAnAtSignInTheName() {
        assertThat(transformed(Transform.drop(ref("f@one")), "f@one 1", "f@two 2"))
                .containsExactly("f 2/2");
        assertThat(FunctionRef.parse("memcpy@plt@/opt/@scope/lib.so"))
                .isEqualTo(new FunctionRef("memcpy@plt", "/opt/@scope/lib.so"));
    }

    @Test
    void theRootSplitsByProcessThreadNameOrCpu() {
        Profile profile = new Profiles()
                .thread(7, 7, "app")
                .cpu(1)
                .samples("main 1")
                .thread(7, 9, "pool")
                .cpu(0)
                .samples("work 2")
                .thread(7, 8, "pool")
                .samples("work 4")
                .build();
        Analyzer analyzer = new Analyzer(profile);
        assertThat(lines(
                        analyzer.analyze(Query.DEFAULT.withSplit(Split.PROCESS)).topDown()))
                .containsExactly("app (pid 7) 7/0", "app (pid 7);main 1/1", "app (pid 7);work 6/6");
        assertThat(lines(analyzer.analyze(Query.DEFAULT.withSplit(Split.COMM)).topDown()))
                .containsExactly("app 1/0", "app;main 1/1", "pool 6/0", "pool;work 6/6");
        assertThat(lines(analyzer.analyze(Query.DEFAULT.withSplit(Split.CPU)).topDown()))
                .containsExactly("CPU 0 6/0", "CPU 0;work 6/6", "CPU 1 1/0", "CPU 1;main 1/1");
        Query oneThread = Query.DEFAULT.withSplit(Split.THREAD).withThreads(ThreadFilter.ALL.withTids(Set.of(8)));
        assertThat(lines(analyzer.analyze(oneThread).topDown()))
                .containsExactly("pool (tid 8) 4/0", "pool (tid 8);work 4/4");
    }

    @Test
    void aFilterKeepsNodeIdsAndAPathSurvivesAReload() {
        Analyzer analyzer = new Analyzer(Profiles.folded("main;a 2", "main;b 2"));
        CallTree whole = analyzer.analyze(Query.DEFAULT).topDown();
        int b = whole.children(whole.heaviestChild(CallTree.ROOT))[1];
        CallTree late = analyzer.analyze(
                        Query.DEFAULT.withTime(new TimeRange(3 * Profiles.MILLISECOND, TimeRange.NO_END)))
                .topDown();
        assertThat(lines(late)).containsExactly("main 1/0", "main;b 1/1");
        assertThat(late.name(b)).isEqualTo("b");
        CallTree reloaded = analyze(Query.DEFAULT, "other 1", "main;b 5").topDown();
        assertThat(reloaded.total(reloaded.find(whole.path(b)))).isEqualTo(5);
    }

    @Test
    void aStackMayBeFiftyThousandFramesDeep() {
        Analysis analysis = analyze(Query.DEFAULT.withSplit(Split.THREAD), "f;".repeat(49_999) + "leaf 1");
        assertThat(FlameLayout.of(analysis.topDown(), CallTree.ROOT, 100, 1).rows())
                .hasSize(50_002);
        assertThat(FlameLayout.of(analysis.bottomUp(), CallTree.ROOT, 100, 1).rows())
                .hasSize(50_002);
        assertThat(analysis.table(Dimension.SYMBOL)).extracting(CostRow::total).containsExactly(1L, 1L);
    }
}
