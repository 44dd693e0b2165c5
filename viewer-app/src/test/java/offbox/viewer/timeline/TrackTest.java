package offbox.viewer.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import offbox.Intervals;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.WaitReason;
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
    void threadsOfOneNameAreAGroupThatUnfoldsAndFiltersAsOne() {
        TrackList folded = list(pool(), Query.DEFAULT, Folding.AT_FIRST);
        assertThat(titles(folded))
                .containsExactly("server (pid 1)", "worker-* (2 threads)", "gc (tid 4)", "server (tid 1)");
        Track group = folded.get(1);
        assertThat(group.keepOnly(Filter.NONE).threads().tids()).containsExactly(2, 3);
        assertThat(group.exclude(Filter.NONE, Set.of()).threads().excludedTids())
                .containsExactly(2, 3);
        assertThat(titles(list(pool(), Query.DEFAULT, Folding.AT_FIRST.toggled(group.key()))))
                .containsSequence("worker-* (2 threads)", "worker-2 (tid 3)", "worker-1 (tid 2)", "gc (tid 4)");
    }

    @Test
    void aPinnedThreadComesFirstEvenFromAFoldedGroupAndStaysWhileTheRestScroll() {
        TrackList list = list(pool(), Query.DEFAULT, Folding.AT_FIRST, new Track.Key(Track.Kind.THREAD, 2, ""));
        assertThat(titles(list)).startsWith("worker-1 (tid 2)", "server (pid 1)");
        TimelineGeometry scrolled =
                TimelineGeometry.of(list, TimeAxis.of(pool(), TimeRange.ALL, 100), 90, 18, TimelineGeometry.Inset.NONE);
        assertThat(List.of(scrolled.trackAt(35), scrolled.trackAt(55))).containsExactly(0, 2);
    }

    @Test
    void theOrderFollowsTheChosenCostAndNotTheNumberOfEvents() {
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
        for (int wait = 0; wait < 50; wait++) {
            Intervals.addWait(waits, pool().startNanos() + 10L * wait, 5, 0, 0, WaitReason.SLEEPING, Extent.WHOLE, 0);
        }
        Profile waiting = pool().toBuilder().intervals(waits.build()).build();
        assertThat(titles(list(waiting, Query.DEFAULT, Folding.AT_FIRST))).endsWith("server (tid 1)");
        assertThat(titles(list(waiting, Query.DEFAULT.withCost(CostKind.OFF_CPU), Folding.AT_FIRST)))
                .startsWith("server (pid 1)", "server (tid 1)");
    }

    @Test
    void processesStandUnderTheirParentsAndFoldIntoThem() {
        Profile build = family(Map.of(2, 1, 3, 2));
        TrackList tree = list(build, Query.DEFAULT, Folding.AT_FIRST);
        assertThat(tree.tracks())
                .extracting(track -> track.depth() + " " + track.name())
                .containsExactly("0 All processes", "0 make", "1 gcc", "2 cc1");
        Track folded = list(
                        build,
                        Query.DEFAULT,
                        Folding.AT_FIRST.toggled(tree.get(2).key()))
                .get(2);
        assertThat(folded.title()).isEqualTo("gcc (2 processes)");
        assertThat(folded.keepOnly(Filter.NONE).threads().pids()).containsExactly(2, 3);
    }

    @Test
    void aCircleOfParentsLosesNoProcess() {
        assertThat(list(family(Map.of(1, 3, 2, 1, 3, 2)), Query.DEFAULT, Folding.AT_FIRST)
                        .size())
                .isEqualTo(4);
    }

    private static Profile family(Map<Integer, Integer> parents) {
        Profile flat = new Profiles()
                .thread(1, 1, "make")
                .samples("main 1")
                .thread(2, 2, "gcc")
                .samples("main 1")
                .thread(3, 3, "cc1")
                .samples("main 9")
                .build();
        return flat.toBuilder()
                .threads(flat.threads().stream()
                        .map(thread -> thread.withParent(parents.getOrDefault(thread.pid(), RecordedThread.NO_PARENT)))
                        .toList())
                .build();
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
        Set<Track.Key> keys = folded.stream()
                .map(pid -> new Track.Key(Track.Kind.PROCESS, pid, ""))
                .collect(Collectors.toSet());
        return new TrackList(
                counts,
                new TrackList.Arrangement(
                        perCpu,
                        true,
                        busiestFirst ? Query.DEFAULT : null,
                        find,
                        new Folding(true, false, keys),
                        List.of()));
    }

    private static TrackList list(Profile profile, Query order, Folding folding, Track.Key... pinned) {
        return new TrackList(
                new TimelineCounts(new Analyzer(profile)),
                new TrackList.Arrangement(false, true, order, "", folding, List.of(pinned)));
    }

    private static Profile pool() {
        return new Profiles()
                .thread(1, 1, "server")
                .samples("main 1")
                .thread(1, 2, "worker-1")
                .samples("run 2")
                .thread(1, 3, "worker-2")
                .samples("run 3")
                .thread(1, 4, "gc")
                .samples("sweep 4")
                .build();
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
