package offbox.viewer.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.testing.Profiles;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Test;

class LatestJobTest extends FxTest {
    @Test
    void onlyTheNewestRequestIsDeliveredAndOvertakenOnesNeverRun() {
        LatestJob job = new LatestJob();
        CountDownLatch allSubmitted = new CountDownLatch(1);
        List<Integer> ran = Collections.synchronizedList(new ArrayList<>());
        List<Integer> delivered = new ArrayList<>();
        onFx(() -> {
            for (int request : List.of(1, 2, 3)) {
                job.submit(
                        () -> {
                            allSubmitted.await();
                            ran.add(request);
                            return request;
                        },
                        delivered::add);
            }
            allSubmitted.countDown();
        });
        assertThat(ran).containsExactly(1, 3);
        assertThat(delivered).containsExactly(3);
    }

    @Test
    void anOvertakenQueryStopsInsteadOfKeepingTheNewestWaiting() {
        LatestJob job = new LatestJob();
        Analyzer analyzer = new Analyzer(Profiles.folded("main;a 10"));
        CountDownLatch overtaken = new CountDownLatch(1);
        List<Object> finished = new CopyOnWriteArrayList<>();
        onFx(() -> {
            job.submit(
                    () -> {
                        overtaken.await();
                        return finished.add(analyzer.analyze(Query.DEFAULT).topDown());
                    },
                    result -> {});
            job.submit(() -> finished.add("newest"), result -> {});
            overtaken.countDown();
        });
        assertThat(finished).containsExactly("newest");
    }
}
