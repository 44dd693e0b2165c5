package offbox.viewer.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Filter;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class TrackTest {
    private final Profile profile = new Profiles()
            .cpu(0)
            .thread(10, 10, "shop")
            .samples("main 1")
            .thread(10, 11, "backend")
            .samples("serve 5")
            .cpu(3)
            .thread(20, 20, "cron")
            .samples("main 9")
            .thread(30, 30, "idle")
            .build();
    private final TimelineCounts counts = new TimelineCounts(new Analyzer(profile));
    private final TrackList all = list(false, false, "", Set.of());
    private final Track shop = all.get(1);
    private final Track backend = all.get(3);
    private final Track cron = all.get(4);

    @Test
    void threadsStandUnderTheirProcessAndThoseWithoutSamplesAreLeftOut() {
        assertThat(titles(all))
                .containsExactly(
                        "All processes", "shop (pid 10)", "shop (tid 10)", "backend (tid 11)", "cron (tid 20)");
    }

    @Test
    void theBusiestProcessesAndThreadsCanComeFirst() {
        assertThat(titles(list(false, true, "", Set.of())))
                .containsExactly(
                        "All processes", "cron (tid 20)", "shop (pid 10)", "backend (tid 11)", "shop (tid 10)");
    }

    @Test
    void aFoldedProcessHidesItsThreadsUntilOneIsLookedFor() {
        assertThat(titles(list(false, false, "", Set.of(10))))
                .containsExactly("All processes", "shop (pid 10)", "cron (tid 20)");
        assertThat(titles(list(false, false, "BACK", Set.of(10)))).containsExactly("shop (pid 10)", "backend (tid 11)");
        assertThat(titles(list(false, false, "20", Set.of()))).containsExactly("cron (tid 20)");
    }

    @Test
    void aRenamedThreadHasOneTrackUnderItsLastName() {
        Profile renamed = profile.toBuilder()
                .threads(List.of(
                        new RecordedThread(0, 10, 10, "perf-exec", "shop", "x86_64"),
                        new RecordedThread(0, 10, 10, "sh", "shop", "x86_64"),
                        new RecordedThread(0, 10, 10, "shop", "shop", "x86_64")))
                .build();

        assertThat(titles(new TrackList(new TimelineCounts(new Analyzer(renamed)), all.arrangement)))
                .containsExactly("shop (tid 10)");
    }

    @Test
    void onlyCpusThatWereUsedHaveATrack() {
        assertThat(titles(list(true, false, "", Set.of()))).containsExactly("All CPUs", "CPU 0", "CPU 3");
    }

    @Test
    void aThreadCanBeKeptBesidesAnotherProcess() {
        assertThat(kept(cron.keepAlso(shop.keepOnly(Filter.NONE), profile.threads())))
                .containsExactly(10, 11, 20);
        assertThat(kept(shop.keepAlso(cron.keepOnly(Filter.NONE), profile.threads())))
                .containsExactly(10, 11, 20);
    }

    @Test
    void keepingAnExcludedThreadTakesTheExclusionBack() {
        Filter without = backend.exclude(Filter.NONE, Set.of());

        assertThat(kept(without)).containsExactly(10, 20, 30);
        assertThat(backend.keepAlso(without, profile.threads())).isEqualTo(Filter.NONE);
    }

    @Test
    void oneThreadOfAnExcludedProcessCanBeKept() {
        assertThat(kept(backend.keepAlso(shop.exclude(Filter.NONE, Set.of()), profile.threads())))
                .containsExactly(11, 20, 30);
    }

    @Test
    void excludingACpuKeepsTheOthersAndNeverTurnsIntoAll() {
        TrackList cpus = list(true, false, "", Set.of());
        Filter withoutFirst = cpus.get(1).exclude(Filter.NONE, counts.cpus);

        assertThat(withoutFirst.cpus()).containsExactly(3);
        assertThat(cpus.get(2).exclude(withoutFirst, counts.cpus).cpus()).containsExactly(3);
    }

    private TrackList list(boolean perCpu, boolean busiestFirst, String find, Set<Integer> folded) {
        return new TrackList(counts, new TrackList.Arrangement(perCpu, busiestFirst, find, folded));
    }

    private List<Integer> kept(Filter filter) {
        return profile.threads().stream()
                .filter(filter.threads()::keeps)
                .map(RecordedThread::tid)
                .toList();
    }

    private static List<String> titles(TrackList list) {
        return list.tracks().stream().map(Track::title).toList();
    }
}
