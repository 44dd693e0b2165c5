package offbox.analysis.diff;

import static java.util.Map.entry;
import static offbox.analysis.diff.stats.Verdict.FASTER;
import static offbox.analysis.diff.stats.Verdict.GONE;
import static offbox.analysis.diff.stats.Verdict.NEW;
import static offbox.analysis.diff.stats.Verdict.SLOWER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import offbox.Intervals;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.Function;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;
import offbox.testing.Profiles;
import offbox.testing.SyscallProfiles;
import org.junit.jupiter.api.Test;

class ComparerTest {
    /** These lines, and three functions that never change. */
    private static Profile steady(String... lines) {
        return Profiles.folded(Stream.concat(Stream.of(lines), Stream.of("main;a 300", "main;b 400", "main;c 500"))
                .toArray(String[]::new));
    }

    private static Comparison compare(Profile before, Profile after) {
        return new Comparer(new Analyzer(before), new Analyzer(after))
                .compare(Query.DEFAULT, Query.DEFAULT, Normalization.AUTO);
    }

    private static Map<String, Verdict> changed(Comparison comparison) {
        Map<String, Verdict> changed = new LinkedHashMap<>();
        comparison.functions().stream()
                .filter(row -> row.verdict().changed())
                .forEach(row -> changed.put(row.name(), row.verdict()));
        return changed;
    }

    private static FunctionChange row(Comparison comparison, String name) {
        return comparison.functions().stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> changedPaths(Comparison comparison) {
        TopDownTree tree = comparison.tree(Side.AFTER);
        return IntStream.of(comparison.paths().changed()).mapToObj(tree::name).toList();
    }

    private static Profile withEvent(Profile profile, String name, Event.Kind kind) {
        return profile.toBuilder()
                .events(List.of(new Event(name, kind, 1000, 0, null)))
                .build();
    }

    /** Functions whose names start with 0x become unnamed code, and their binaries ones without symbols. */
    private static Profile stripped(Profile profile) {
        StackTable old = profile.stacks();
        StackTable.Builder stacks = new StackTable.Builder();
        Binary[] binaries = profile.binaries().toArray(Binary[]::new);
        for (int stack = 0; stack < old.size(); stack++) {
            Function function = old.function(stack);
            if (function.name().startsWith("0x")) {
                Binary binary = binaries[function.binary()];
                binaries[function.binary()] =
                        new Binary(binary.recorded(), Binary.Status.MISSING, Binary.Names.NONE, null, List.of());
                function = new Function(Function.Kind.UNNAMED, function.name(), function.name(), function.binary());
            }
            stacks.addStack(old.parent(stack), stacks.addFrame(StackFrame.of(stacks.function(function))));
        }
        return profile.toBuilder()
                .stacks(stacks.build())
                .binaries(List.of(binaries))
                .build();
    }

    @Test
    void realChangesComeFirstInOrderOfImpact() {
        Comparison comparison = compare(
                steady("main;grew 100", "main;shrank 200", "main;old 50"),
                steady("main;grew 400", "main;shrank 60", "main;fresh 80"));
        assertThat(changed(comparison))
                .containsExactly(
                        entry("grew", SLOWER), entry("shrank", FASTER), entry("fresh", NEW), entry("old", GONE));
        assertThat(comparison.functions()).extracting(FunctionChange::name).contains("main", "a", "b", "c");
        assertThat(changedPaths(comparison))
                .contains("grew", "shrank", "fresh", "old")
                .doesNotContain("a", "b", "c");
    }

    @Test
    void ownCostIncludesWhatWasInlinedAndTotalCountsRecursionOnce() {
        Profile profile = steady("main;walk;walk;mix* 30", "main;walk 10", "main;walk;hash 5");
        Comparison comparison = compare(profile, profile);
        assertThat(row(comparison, "walk").own().after()).isEqualTo(40);
        assertThat(row(comparison, "walk").total().before()).isEqualTo(45);
        assertThat(comparison.functions()).extracting(FunctionChange::name).doesNotContain("mix");
    }

    @Test
    void aRegressionIsMeasuredAgainstTheTotalBefore() {
        Comparison comparison = compare(steady("main;grew 300"), steady("main;grew 600"));
        assertThat(comparison.regressions(0.19))
                .extracting(FunctionChange::name)
                .containsExactly("grew");
        assertThat(comparison.regressions(0.21)).isEmpty();
    }

    @Test
    void libraryVersionsAndARenamedProgramPairUp() {
        Comparison comparison = compare(
                Profiles.folded("main@shop;price@shop 300", "main@shop;crc@libz.so.1.2.11 300"),
                Profiles.folded("main@store;price@store 300", "main@store;crc@libz.so.1.3 300"));
        assertThat(comparison.functions()).hasSize(3);
        assertThat(changed(comparison)).isEmpty();
    }

    @Test
    void theVdsoOfAnotherArchitecturePairsUp() {
        assertThat(changed(compare(
                        steady("main;__vdso_clock_gettime@[vdso] 300"),
                        steady("main;__kernel_clock_gettime@[vdso] 300"))))
                .isEmpty();
    }

    @Test
    void compilerSuffixesAndHashesDoNotSplitAFunction() {
        Comparison comparison = compare(
                steady(
                        "main;scan.isra.0 200",
                        "main;scan.cold 100",
                        "main;fill;fill.part.0 200",
                        "main;ledger::post::h0123456789abcdef 90"),
                steady(
                        "main;scan.llvm.4471 300",
                        "main;fill.constprop.1 200",
                        "main;ledger::post::hfedcba9876543210 90"));
        assertThat(changed(comparison)).isEmpty();
        assertThat(changedPaths(comparison)).isEmpty();
        assertThat(row(comparison, "scan").own().before()).isEqualTo(300);
    }

    @Test
    void namesakesInTwoLibrariesStayApart() {
        Comparison comparison = compare(
                steady("main;run@libone.so 200", "main;run@libtwo.so 20"),
                steady("main;run@libone.so 20", "main;run@libtwo.so 200"));
        assertThat(comparison.functions().subList(0, 2))
                .extracting(row -> row.binaryName() + " " + row.verdict().label())
                .containsExactly("libone.so faster", "libtwo.so slower");
    }

    @Test
    void aFunctionInlinedInOneBuildKeepsItsOwnCostInBoth() {
        Comparison comparison = compare(steady("main;parse;next 300"), steady("main;parse;next* 300"));
        assertThat(changed(comparison)).isEmpty();
        assertThat(changedPaths(comparison)).isEmpty();
        assertThat(row(comparison, "next").own().after()).isEqualTo(300);
    }

    @Test
    void soDoesOneInlinedAtOnlyOneOfItsCalls() {
        assertThat(changed(compare(
                        steady("main;parse;next 300", "main;skip;next 50"),
                        steady("main;parse;next* 300", "main;skip;next 50"))))
                .isEmpty();
    }

    @Test
    void withoutDebugInfoInliningIsKnownByWhereTheCostWent() {
        Comparison comparison = compare(
                steady("main;parse 40", "main;parse;next 200", "main;parse;next;peek 100", "main;parse;next;copy 90"),
                steady("main;parse 330", "main;parse;copy 90"));
        assertThat(changed(comparison)).isEmpty();
        assertThat(changedPaths(comparison)).isEmpty();
        assertThat(comparison.notes())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("next, peek");
    }

    @Test
    void inlinedFramesThatOnlyOneSideCanSeeAreLeftOut() {
        Comparison comparison = compare(steady("main;parse;next*;copy 300"), steady("main;parse;copy 300"));
        assertThat(changedPaths(comparison)).isEmpty();
    }

    @Test
    void unnamedCodeIsOneRowWhateverItsOffsets() {
        Comparison comparison = compare(
                stripped(steady("main;0x10@libz.so;0x20@libz.so 200", "main;0x30@libz.so 100")),
                stripped(steady("main;0x44@libz.so 300")));
        assertThat(changed(comparison)).isEmpty();
        assertThat(changedPaths(comparison)).isEmpty();
        assertThat(row(comparison, "[libz.so]").own().before()).isEqualTo(300);
        assertThat(comparison.notes()).isEmpty();
    }

    @Test
    void aSideThatLacksSymbolsIsNamedInsteadOfChanges() {
        Comparison comparison = compare(
                steady("main;deflate@libz.so 200", "main;crc@libz.so 100"), stripped(steady("main;0x44@libz.so 300")));
        assertThat(changed(comparison)).isEmpty();
        assertThat(comparison.notes())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("after side lacks symbols for libz.so");
    }

    @Test
    void stacksCutOnOneSideAreNoChange() {
        Comparison comparison = compare(steady("main;deep;leaf 600"), steady("[incomplete];leaf 600"));
        assertThat(changed(comparison)).isEmpty();
        assertThat(changedPaths(comparison)).isEmpty();
        assertThat(comparison.notes())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("33 % after");
    }

    @Test
    void aGapOnOneSideIsNoChangeButHidesNoneElsewhere() {
        Comparison comparison = compare(
                steady("main;parse;walk;walk;leaf 600", "main;old 200"), steady("main;parse;[gap];walk;leaf 600"));
        assertThat(changedPaths(comparison)).containsExactly("old");
        assertThat(comparison.notes()).singleElement().asString().contains("after side has a [gap]");
        PathChanges bottomUp = comparison.bottomUpPaths();
        assertThat(IntStream.of(bottomUp.changed()).mapToObj(bottomUp.tree(Side.AFTER)::name))
                .containsExactly("old", "main");
    }

    @Test
    void aChangeBehindAGapOnBothSidesIsFound() {
        Comparison comparison = compare(steady("main;[gap];leaf 200"), steady("main;[gap];leaf 600"));
        assertThat(changedPaths(comparison)).contains("leaf");
        assertThat(comparison.notes()).isEmpty();
    }

    @Test
    void waitsOnDifferentKernelsPairUpByTheirUserStacks() {
        Profile before = waiting("x86_64", "do_syscall_64", 5_000_000);
        Comparison comparison = compareWaits(before, waiting("aarch64", "el0_svc", 15_000_000));
        assertThat(changed(comparison)).containsOnly(entry("poll", SLOWER), entry("main", SLOWER));
        assertThat(comparison.notes()).singleElement().asString().contains("kernels differ");
        assertThat(changed(compareWaits(before, waiting("x86_64", "do_syscall_64", 15_000_000))))
                .containsKey("do_syscall_64");
    }

    private static Comparison compareWaits(Profile before, Profile after) {
        Query waits = Query.DEFAULT.withCost(CostKind.OFF_CPU);
        return new Comparer(new Analyzer(before), new Analyzer(after)).compare(waits, waits, Normalization.AUTO);
    }

    private static Profile waiting(String arch, String entry, long nanos) {
        Profiles stacks = new Profiles().thread(1, 1, "app");
        int stack = stacks.stack("main;poll;" + entry + "@kernel;schedule@kernel");
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
        for (int wait = 0; wait < 20; wait++) {
            Intervals.addWait(waits, wait * 2L * nanos, nanos + wait, 0, 0, WaitReason.SLEEPING, Extent.WHOLE, stack);
        }
        Profile parts = stacks.build();
        return new Profile.Builder(
                        new RecordingInfo(
                                arch,
                                ByteOrder.LITTLE_ENDIAN,
                                null,
                                null,
                                null,
                                null,
                                0,
                                0,
                                List.of(),
                                RecordingInfo.CallGraph.DWARF,
                                0),
                        parts.stacks(),
                        parts.samples())
                .threads(parts.threads())
                .binaries(parts.binaries())
                .intervals(waits.build())
                .timeRange(0, 40 * nanos)
                .build();
    }

    @Test
    void kernelSamplesAreLeftOutIfOneSideCouldNotTakeAny() {
        Comparison comparison =
                compare(withEvent(steady(), "cpu-clock:u", Event.Kind.CLOCK), steady("main;a;copy_user@kernel 500"));
        assertThat(changed(comparison)).isEmpty();
        assertThat(comparison.total(Side.AFTER)).isEqualTo(1200);
    }

    @Test
    void costsThatCannotBeComparedAreBothNamed() {
        assertThatThrownBy(() -> compare(
                        withEvent(steady(), "page-faults", Event.Kind.COUNTER),
                        withEvent(steady(), "cache-misses", Event.Kind.COUNTER)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("page-faults", "cache-misses");
        assertThatThrownBy(() -> compare(steady(), SyscallProfiles.of("main read 3 10")))
                .hasMessageContainingAll("cpu-clock", "system call time");
    }

    @Test
    void oneEventUnderTwoSpellingsCanBeCompared() {
        assertThat(changed(compare(
                        withEvent(steady(), "cycles:P", Event.Kind.COUNTER),
                        withEvent(steady(), "cpu_core/cycles/P", Event.Kind.COUNTER))))
                .isEmpty();
    }

    @Test
    void twoTimeRangesOfOneRecordingAreCompared() {
        Analyzer analyzer = new Analyzer(Profiles.folded(
                "main;a 200", "main;b 200", "main;warm 100", "main;a 200", "main;b 200", "main;leak 100"));
        long half = 500 * Profiles.MILLISECOND;
        Comparison comparison = new Comparer(analyzer, analyzer)
                .compare(
                        Query.DEFAULT.withTime(new TimeRange(0, half)),
                        Query.DEFAULT.withTime(new TimeRange(half, 2 * half)),
                        Normalization.AUTO);
        assertThat(changed(comparison)).containsOnly(entry("warm", GONE), entry("leak", NEW));
    }

    @Test
    void aShortRangeIsComparedPerSecondWithAllTheRest() {
        Analyzer analyzer =
                new Analyzer(Profiles.folded("main;steady 400", "main;steady 50", "main;stall 50", "main;steady 600"));
        Query stall = Query.DEFAULT.withTime(new TimeRange(400 * Profiles.MILLISECOND, 500 * Profiles.MILLISECOND));
        Comparison comparison = new Comparer(analyzer, analyzer).compare(Query.DEFAULT, stall, Normalization.AUTO);

        assertThat(comparison.total(Side.BEFORE)).isEqualTo(1000);
        assertThat(comparison.scale().factor()).isCloseTo(0.1, within(0.001));
        assertThat(changed(comparison)).containsOnly(entry("stall", NEW), entry("steady", FASTER));
        assertThat(row(comparison, "main").total().ratio()).isCloseTo(1, within(0.01));
        assertThat(comparison.amounts().describe(Side.AFTER, 50)).isEqualTo("500 ns per second");
    }

    @Test
    void theDeepestFunctionThatAccountsForALongerWaitLeads() {
        String others = "main;idle;pause;nanosleep@libc.so.6 clock_nanosleep 20 20000";
        Comparison comparison = compare(
                SyscallProfiles.of("main;serve;poll;pause;nanosleep@libc.so.6 clock_nanosleep 20 5000", others),
                SyscallProfiles.of("main;serve;poll;pause;nanosleep@libc.so.6 clock_nanosleep 20 15000", others));
        assertThat(comparison.functions().stream().filter(FunctionChange::accountsForChange))
                .extracting(FunctionChange::name)
                .containsExactly("poll");
        assertThat(comparison.functions().get(0).name()).isEqualTo("poll");
        assertThat(changed(comparison)).containsEntry("serve", SLOWER).doesNotContainKey("idle");
        assertThat(comparison.scale().factor()).isEqualTo(1);

        Latencies after =
                comparison.latencies(Side.AFTER, row(comparison, "poll").id());
        assertThat(after.count()).isEqualTo(20);
        assertThat(after.percentile(0.5)).isEqualTo(15_675_000);
    }

    @Test
    void bottomUpPathsShowWhichCallerAChangeCameFrom() {
        PathChanges paths = compare(
                        steady("main;save;copy 200", "main;load;copy 200"),
                        steady("main;save;copy 800", "main;load;copy 200"))
                .bottomUpPaths();
        TopDownTree tree = paths.tree(Side.AFTER);
        assertThat(IntStream.of(paths.changed()).mapToObj(tree::name)).containsExactly("copy", "save", "main");
        assertThat(paths.of(paths.changed()[0]).after()).isEqualTo(1000);
    }

    @Test
    void anEmptySideIsSaidToBeEmpty() {
        Analyzer analyzer = new Analyzer(steady());
        Comparison comparison = new Comparer(analyzer, analyzer)
                .compare(Query.DEFAULT, Query.DEFAULT.withTime(new TimeRange(-2, -1)), Normalization.AUTO);
        assertThat(comparison.notes())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("after side has no");
    }
}
