package offbox.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.query.MyCode;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.LockKind;
import offbox.profile.WaitReason;
import offbox.testing.Checkout;
import offbox.testing.Screenplay;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** For each kind of finding, a recording on which it fires and one much like it on which it stays silent. */
class FindingsTest {
    private static final String LIBC = "@/usr/lib/libc.so.6";

    private final Screenplay scene = new Screenplay();
    private @Nullable Findings findings;

    @Test
    void theHottestOwnFunctionHasItsLibrariesCostAndItsLine() {
        scene.runs("main;parse#src/parse.c#12;memcpy" + LIBC, 60)
                .runs("main;parse#src/parse.c#20", 20)
                .runs("main;draw#draw.c#5", 20);

        assertThat(messages("function"))
                .containsExactly(
                        "parse takes 80.0 % of the CPU time (80.0 ms), most of it inside memcpy. Its hottest line is parse.c:12, with 75.0 % of that.",
                        "draw takes 20.0 % of the CPU time (20.0 ms). All of it is at draw.c:5.");
    }

    @Test
    void aFlatProfileSaysSoAndNothingElse() {
        for (int round = 0; round < 200; round++) {
            scene.runs("main;step" + round % 20, 1);
        }

        assertThat(found()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(Finding.FLAT);
            assertThat(finding.message()).contains("The profile is flat", "5.0 %");
        });
    }

    @Test
    void aBusyThreadThatNobodyWaitsForIsSaidToBeSo() {
        waitForCatalog(LockKind.MUTEX);
        scene.thread("sweeper").runs("main;sweep", 90);

        assertThat(messages("function"))
                .filteredOn(message -> message.endsWith("No other thread waits for it."))
                .extracting(message -> message.split(" ", 2)[0])
                .contains("sweep")
                .doesNotContain("refresh");
    }

    @Test
    void anInlinedHelperIsToldByTheFunctionsThatHoldIt() {
        Analyzer example =
                new Analyzer(ProfileLoader.load(Checkout.example("after.data"), LoadOptions.DEFAULT, Progress.NONE));

        assertThat(Findings.of(example, MyCode.UNCORRECTED).all().get(0).message())
                .startsWith("find_collisions > boxes_overlap takes");
    }

    @Test
    void aHandfulOfSamplesNamesNoHotFunction() {
        scene.runs("main;parse", 5);

        assertThat(found())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("only 5 samples"));
    }

    @Test
    void aContendedLockHasItsHolder() {
        waitForCatalog(LockKind.MUTEX);

        assertThat(messages("lock")).containsExactly("lookup waited 80.0 ms for catalog_lock, held by refresh.");
    }

    @Test
    void aConditionIsNoContendedLockButItsSignallerIsNamed() {
        waitForCatalog(LockKind.CONDITION);

        assertThat(found()).extracting(Finding::kind).doesNotContain("lock");
        assertThat(messages("wait"))
                .singleElement()
                .asString()
                .matches("lookup waited 80.0 ms. For (99|100)\\.\\d % of that, loader was running refresh.");
    }

    @Test
    void idleWorkersAreNoFinding() {
        scene.runs("main;work", 50)
                .thread("worker")
                .waits("main;await_request", WaitReason.SLEEPING, 900)
                .idly();

        assertThat(found()).extracting(Finding::kind).doesNotContain("wait", "lock");
    }

    @Test
    void aThreadThatIsAwaitedWhileItDoesManyThingsIsNamedItself() {
        scene.waits("main;feed", WaitReason.SLEEPING, 90)
                .wokenBy("packer", "main;drain")
                .runs("main;answer", 10)
                .thread("packer")
                .runs("main;scan", 30)
                .runs("main;match", 30)
                .runs("main;emit", 30);

        assertThat(messages("wait"))
                .singleElement()
                .asString()
                .matches("feed waited 90.0 ms. For \\S+ % of that, it was waiting for packer.");
    }

    @Test
    void slowSpansHaveTheirCause() {
        serve(20, 2);
        scene.span("serve", () -> scene.waits("main;serve;load", WaitReason.BLOCKED, 100));

        assertThat(messages("spans"))
                .containsExactly(
                        "1 of 21 calls of serve took 8.00 ms or more, up to 100 ms; a typical one takes 2.00 ms."
                                + " Meanwhile the thread itself was blocked on I/O in load (100.0 %).");
    }

    @Test
    void spansOfLikeLengthAreNoFinding() {
        serve(20, 2);
        serve(5, 5);

        assertThat(messages("spans")).isEmpty();
    }

    @Test
    void aFileThatTakesTheTimeIsNamed() {
        scene.calls("main;commit", "fsync", 10, 9_000, 0, "/data/journal").runs("main;work", 30);

        assertThat(messages("target"))
                .containsExactly("System calls on /data/journal take 90.0 ms, mostly fsync in commit.");
    }

    @Test
    void aQuickFileIsNoFinding() {
        scene.calls("main;commit", "fsync", 10, 100, 0, "/data/journal").runs("main;work", 100);

        assertThat(messages("target")).isEmpty();
    }

    @Test
    void slowCallsAreNamedWithTheirCaller() {
        scene.calls("main;fetch", "read", 9, 1_000, 4096, null).calls("main;fetch", "read", 1, 400_000, 4096, null);

        assertThat(messages("slow-calls"))
                .containsExactly(
                        "10 calls of read in fetch took 409 ms. The slowest took 400 ms, and a typical one 1.00 ms.");
    }

    @Test
    void callsThatAreThereToWaitAreNotSlow() {
        scene.calls("main;loop", "epoll_wait", 10, 100_000, 0, null).calls("main;fetch", "read", 10, 10, 4096, null);

        assertThat(messages("slow-calls")).isEmpty();
    }

    @Test
    void aFloodOfTinyWritesIsFound() {
        scene.calls("main;log_line", "write", 2_000, 10, 3, null);

        assertThat(messages("tiny-calls"))
                .containsExactly(
                        "2,000 calls of write, mostly from log_line, move only 3 bytes each, and take 20.0 ms.");
    }

    @Test
    void fullWritesAreNeitherTinyNorFailing() {
        scene.calls("main;log_line", "write", 2_000, 10, 65_536, null);

        assertThat(found()).extracting(Finding::kind).doesNotContain("tiny-calls", "failing-calls");
    }

    @Test
    void aFloodOfFailuresIsFound() {
        scene.calls("main;find_plugin", "openat", 2_000, 10, -2, null);

        assertThat(messages("failing-calls"))
                .containsExactly("2,000 calls of openat, mostly from find_plugin, fail with ENOENT, and take 20.0 ms.");
    }

    @Test
    void aFewFailuresAreNoFlood() {
        scene.calls("main;find_plugin", "openat", 30, 10, -2, null);

        assertThat(messages("failing-calls")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "allocator, malloc" + LIBC + ", Allocating and freeing memory",
        "page-faults, asm_exc_page_fault@kernel, Handling page faults",
        "collector, gc_collect_main@/usr/bin/python3, Collecting garbage"
    })
    void overheadIsChargedToWhoCausesIt(String kind, String frame, String subject) {
        scene.runs("main;copy;" + frame, 30).runs("main;work", 70);

        assertThat(messages(kind))
                .containsExactly(subject + " takes 30.0 % of the CPU time (30.0 ms), 100.0 % of it for copy.");
    }

    @Test
    void aLittleOverheadIsNoFinding() {
        scene.runs("main;copy;malloc" + LIBC, 2)
                .runs("main;copy;asm_exc_page_fault@kernel", 2)
                .runs("main;gc_collect_main@/usr/bin/python3", 2)
                .runs("main;work", 94);

        assertThat(found()).extracting(Finding::kind).containsOnly("function");
    }

    @Test
    void timeInTheRunQueueIsFound() {
        scene.runs("main;work", 50).waits("main;work", WaitReason.PREEMPTED, 50);

        assertThat(messages("run-queue"))
                .containsExactly("Threads were ready to run but had no CPU for 50.0 ms, app most of all.");
    }

    @Test
    void aMomentInTheRunQueueIsNoFinding() {
        scene.runs("main;work", 98).waits("main;work", WaitReason.PREEMPTED, 2);

        assertThat(messages("run-queue")).isEmpty();
    }

    @Test
    void aPhaseThatDiffersIsFound() {
        scene.runs("main;serve", 400).runs("main;compact", 200).runs("main;serve", 400);

        assertThat(messages("phase"))
                .singleElement()
                .asString()
                .startsWith("From 400 ms to 600 ms the program does something else: compact takes 100.0 % then");
    }

    @Test
    void workThatIsSpreadEvenlyIsNoPhase() {
        for (int round = 0; round < 100; round++) {
            scene.runs("main;serve", 8).runs("main;compact", 2);
        }

        assertThat(messages("phase")).isEmpty();
    }

    @Test
    void aFlawThatCouldChangeTheAnswerComesFirst() {
        scene.runs("main;parse", 100).flawed("Most samples were lost.", 0.7);

        assertThat(found()).extracting(Finding::kind).containsExactly(Finding.FLAW, "function");
    }

    @Test
    void aSmallFlawIsNoFinding() {
        scene.runs("main;parse", 100).flawed("A few samples were lost.", 0.02);

        assertThat(messages(Finding.FLAW)).isEmpty();
    }

    private void waitForCatalog(LockKind kind) {
        scene.waits("main;lookup;pthread_mutex_lock" + LIBC, WaitReason.SLEEPING, 80)
                .onLock("catalog_lock", kind)
                .wokenBy("loader", "main;refresh;pthread_mutex_unlock" + LIBC)
                .runs("main;answer", 20)
                .thread("loader")
                .runs("main;refresh", 80);
    }

    private void serve(int times, int millis) {
        for (int call = 0; call < times; call++) {
            scene.span("serve", () -> scene.runs("main;serve", millis));
        }
    }

    private List<String> messages(String kind) {
        return found().stream()
                .filter(finding -> finding.kind().equals(kind))
                .map(Finding::message)
                .toList();
    }

    private List<Finding> found() {
        if (findings == null) {
            findings = Findings.of(new Analyzer(scene.build()), MyCode.UNCORRECTED);
        }
        return findings.all();
    }
}
