package offbox.profile.causes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.causes.LockSummary;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.export.FoldedWriter;
import offbox.load.waiting.Trace;
import org.junit.jupiter.api.Test;

class CriticalPathTest {
    private static final int READ = 0;
    private static final int WAIT4 = 61;
    private static final int FUTEX = 202;
    private static final String LOOPBACK =
            "main;reply;__local_bh_enable_ip@kernel;do_softirq@kernel;process_backlog@kernel;try_to_wake_up@kernel";

    private final Trace trace =
            new Trace().in(1).at("main").tick(0).in(2).tick(0).in(3).tick(0);

    @Test
    void aWaitIsReplacedByWhatTheWakerDidAndByWhatThatWaitedFor() throws IOException {
        trace.in(3)
                .at("main;nap")
                .sleep(5)
                .in(2)
                .at("main;upload")
                .sleep(8)
                .in(1)
                .at("main;ask")
                .sleep(10);
        trace.in(3)
                .switchIn(60)
                .at("main;answer")
                .wake(60, 2)
                .in(2)
                .switchIn(60)
                .at("main;pass_on")
                .wake(90, 1);
        trace.in(1).switchIn(100);

        assertThat(pathOfFirst())
                .containsExactlyInAnyOrder(
                        "main;ask;[waiting for t2];main;upload;[waiting for t3];main;nap;[sleeping] 50",
                        "main;ask;[waiting for t2];main;pass_on;[running] 30",
                        "main;ask;[preempted] 10");
    }

    @Test
    void aThreadThatOnlyPassesALockOnIsNotItsHolder() throws IOException {
        trace.in(2)
                .at("main;queue;pthread_mutex_lock")
                .enter(9, FUTEX, 0x1000, 0, 2)
                .sleep(10);
        trace.in(1)
                .at("main;ask;pthread_mutex_lock")
                .enter(19, FUTEX, 0x1000, 0, 2)
                .sleep(20);
        trace.in(3).at("main;hold;pthread_mutex_unlock").wake(100, 2);
        trace.in(2)
                .switchIn(100)
                .exit(101, FUTEX, 0)
                .at("main;queue;pthread_mutex_unlock")
                .wake(102, 1);
        trace.in(1).switchIn(102).exit(103, FUTEX, 0);

        assertThat(pathOfFirst())
                .containsExactlyInAnyOrder(
                        "main;ask;pthread_mutex_lock;[waiting for t3];main;hold;[running] 80",
                        "main;ask;pthread_mutex_lock;[waiting for t2];main;queue;[running] 2");
        assertThat(LockSummary.of(new Analyzer(trace.load()), Query.DEFAULT)
                        .get(0)
                        .holders())
                .extracting(party -> party.symbol() + " " + party.total())
                .containsExactly("hold 170", "queue 2");
    }

    @Test
    void anInterruptIsNotChargedToWhateverWasRunning() throws IOException {
        trace.in(1)
                .at("main;ask")
                .sleep(10)
                .in(2)
                .at("main;crunch")
                .inInterrupt()
                .wake(50, 1)
                .in(1)
                .switchIn(50);

        assertThat(pathOfFirst()).containsExactly("main;ask;[sleeping] 40");
    }

    @Test
    void aLoopbackReplyIsItsSendersDoingButAPacketFromOutsideIsNot() throws IOException {
        trace.in(1)
                .at("main;ask")
                .sleep(10)
                .in(2)
                .at(LOOPBACK)
                .inSoftInterrupt()
                .wake(50, 1)
                .in(1)
                .switchIn(50);
        trace.at("main;ask")
                .sleep(60)
                .in(2)
                .at(LOOPBACK.replace("__local_bh_enable_ip", "irq_exit_rcu"))
                .inSoftInterrupt()
                .wake(90, 1)
                .in(1)
                .switchIn(90);

        assertThat(pathOfFirst())
                .containsExactlyInAnyOrder(
                        "main;ask;[waiting for t2];main;reply;[running] 40", "main;ask;[sleeping] 30");
    }

    @Test
    void aWaitThatSomethingOutsideTheRecordingEndedIsAnAdmittedUnknown() throws IOException {
        trace.in(2)
                .wake(5, 3)
                .in(1)
                .at("main;ask")
                .enter(9, READ, 3)
                .sleep(10)
                .switchIn(50)
                .exit(51, READ, 1);

        assertThat(pathOfFirst()).containsExactly("main;ask;[sleeping];[unknown cause] 40");
    }

    @Test
    void aWaitForAChildLeadsToTheChildThoughItsLastWakeUpIsNotRecorded() throws IOException {
        trace.in(2)
                .wake(2, 3)
                .inChild(9)
                .at("main;nap")
                .sleep(5)
                .in(1)
                .at("main;ask")
                .enter(9, WAIT4, -1)
                .sleep(10);
        trace.inChild(9).switchIn(50).died(50).in(1).switchIn(50).exit(51, WAIT4, 9);

        assertThat(pathOfFirst()).containsExactly("main;ask;[waiting for t9];main;nap;[sleeping] 40");
    }

    private List<String> pathOfFirst() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FoldedWriter.write(
                new Analyzer(trace.load())
                        .analyze(Query.DEFAULT
                                .withCost(CostKind.CRITICAL_PATH)
                                .withFilter(Filter.NONE.withFocus("^ask$"))),
                out);
        return out.toString(UTF_8).lines().toList();
    }
}
