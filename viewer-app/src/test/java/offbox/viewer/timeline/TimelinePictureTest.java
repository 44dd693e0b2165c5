package offbox.viewer.timeline;

import static offbox.testing.Profiles.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javafx.scene.paint.Color;
import offbox.Intervals;
import offbox.analysis.Analyzer;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.WaitReason;
import offbox.testing.Profiles;
import offbox.testing.SyscallProfiles;
import offbox.viewer.testing.Contrast;
import offbox.viewer.theme.Palette;
import org.junit.jupiter.api.Test;

class TimelinePictureTest {
    private static final long START = 1000 * MILLISECOND;
    /** The tracks: the process, then its threads. */
    private static final int SHOP = 1;

    private static final int BACKEND = 2;

    private final Profiles text = new Profiles()
            .thread(10, 10, "shop")
            .samples("main;parse 30", "main;copy@kernel 20")
            .thread(10, 11, "backend")
            .samples("serve 51");
    private final int waiting = text.stack("serve;take;futex_wait@libc.so.6;schedule@kernel");
    private final Profile profile = text.build();

    @Test
    void userKernelAndLitSamplesGoToTheirLayers() {
        TimelinePicture picture = draw(profile, Query.DEFAULT, TimeRange.ALL, 2, "parse");

        assertThat(layers(picture, SHOP)).containsExactly(0, 30, 20, 0, 0);
        assertThat(layers(picture, BACKEND)).containsExactly(0, 0, 0, 51, 0);
        assertThat(layers(picture, 0)).containsExactly(0, 30, 20, 51, 0);
    }

    @Test
    void samplesThatAFilterDropsStayAsABackdropButTheTimeFilterChangesNothing() {
        Query query =
                Query.DEFAULT.withThreads(ThreadFilter.ALL.excludingThread(11)).withTime(new TimeRange(0, 1));

        assertThat(layers(draw(profile, query, TimeRange.ALL, 2), 0)).containsExactly(0, 0, 20, 30, 51);
    }

    @Test
    void tracksOfCpusSumTheirSamplesEvenWhenTheirSumIsOutOfSight() {
        TimelineCounts counts = new TimelineCounts(new Analyzer(new Profiles()
                .thread(10, 10, "shop")
                .cpu(0)
                .samples("parse 30")
                .cpu(3)
                .samples("copy@kernel 20", "serve 51")
                .build()));
        TrackList cpus =
                new TrackList(counts, new TrackList.Arrangement(true, true, null, "", Folding.AT_FIRST, List.of()));
        SampleLayers layers = new SampleLayers(new SampleLayers.Key(counts, Query.DEFAULT, new BitSet()), null);
        TimeAxis axis = TimeAxis.of(counts.profile, TimeRange.ALL, 2);

        TimelinePicture all = new TimelinePicture(new TimelinePicture.Request(cpus, layers.key, axis, 0, 3), layers);
        TimelinePicture last = new TimelinePicture(new TimelinePicture.Request(cpus, layers.key, axis, 2, 3), layers);

        assertThat(layers(all, 0)).containsExactly(0, 0, 20, 81, 0);
        assertThat(layers(all, 1)).containsExactly(0, 0, 0, 30, 0);
        assertThat(layers(last, 2)).containsExactly(0, 0, 20, 51, 0);
    }

    @Test
    void aSteadyThreadIsFlatEvenWhereBinsDoNotFitItsSamples() {
        Bars bars = draw(profile, Query.DEFAULT, new TimeRange(60 * MILLISECOND, 90 * MILLISECOND), 40)
                .bars(BACKEND);

        assertThat(bars.binNanos).isEqualTo(1_500_000);
        for (int bin = 0; bin < bars.count; bin++) {
            assertThat(bars.upTo(bin, SampleLayers.USER)).isCloseTo(1.5, within(1e-6));
        }
    }

    @Test
    void aCallThatBeganBeforeTheViewShowsAndSoDoesAShortFailureBesideIt() {
        IntervalTable.Builder calls = new IntervalTable.Builder(IntervalKind.SYSCALL, 0);
        Intervals.end(calls, calls.add(START, 1, 0, "read", waiting), Extent.WHOLE, 50_500_000, 8, null);
        Intervals.end(calls, calls.add(START + 50_600_000, 1, 0, "openat", waiting), Extent.WHOLE, 900, -2, "ENOENT");
        Intervals.end(calls, calls.add(START + 50_700_000, 1, 0, "close", waiting), Extent.WHOLE, 5000, 0, null);
        Profile traced = profile.toBuilder().intervals(calls.build()).build();
        TimeRange view = new TimeRange(48 * MILLISECOND, 52 * MILLISECOND);

        IntervalLane lane = draw(traced, Query.DEFAULT, view, 4).lane(BACKEND, IntervalKind.SYSCALL);
        assertThat(rowsOf(lane)).containsExactly(0, 0, 2, IntervalLane.EMPTY);
        assertThat(lane.marked().stream()).containsExactly(2);

        Query brief = Query.DEFAULT.withDuration(IntervalKind.SYSCALL, new DurationRange(0, 1000));
        IntervalLane filtered = draw(traced, brief, view, 4).lane(BACKEND, IntervalKind.SYSCALL);
        assertThat(rowsOf(filtered)).containsExactly(0, 0, 1, IntervalLane.EMPTY);
        assertThat(IntStream.range(0, 4).mapToObj(filtered::sliverAt))
                .containsExactly(Shade.EXCLUDED, Shade.EXCLUDED, Shade.CALL, null);

        IntervalLane wide = draw(traced, Query.DEFAULT, view, 40).lane(BACKEND, IntervalKind.SYSCALL);
        assertThat(wide.boxes()).containsExactly(new IntervalLane.Box(0, 0, 25, Shade.CALL));
    }

    private static IntStream rowsOf(IntervalLane lane) {
        return IntStream.range(0, (int) lane.axis.width()).map(pixel -> lane.rowAt(lane.axis.time(pixel + 0.5), false));
    }

    @Test
    void aWaitTellsWhoWokeTheThreadHowLongItQueuedAndWhereItMoved() {
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
        Intervals.woken(
                waits,
                Intervals.addWait(waits, START, 40 * MILLISECOND, 1, 2, WaitReason.SLEEPING, Extent.WHOLE, waiting),
                0,
                3 * MILLISECOND,
                5);
        Hit hit = hit(profile.toBuilder().intervals(waits.build()).build(), BACKEND, 20);
        HoverText text = HoverText.of(hit);

        assertThat(profile.stacks().functions().get(hit.selection().function()).name())
                .isEqualTo("take");
        assertThat(text.title()).isEqualTo("backend (tid 11), sleeping");
        assertThat(text.facts())
                .contains(
                        entry("Duration", "40.0 ms"),
                        entry("In", "take"),
                        entry("Woken by", "shop (tid 10)"),
                        entry("In the run queue", "3.00 ms"),
                        entry("Moved", "from CPU 2 to CPU 5"));
    }

    @Test
    void callsGetALaneOfTheirOwnOnlyBesideSampledActivity() {
        Profile calls = SyscallProfiles.of("main read 1 1000");
        Profile tracepoints = profile.toBuilder()
                .events(List.of(new Event("raw_syscalls:sys_enter", Event.Kind.TRACEPOINT, 0, 1, null)))
                .intervals(calls.syscalls())
                .build();

        assertThat(callLane(tracepoints)).isZero();
        assertThat(callLane(profile.toBuilder().intervals(calls.syscalls()).build()))
                .isPositive();
    }

    private static int callLane(Profile profile) {
        var arrangement = new TrackList.Arrangement(false, true, null, "", Folding.AT_FIRST, List.of());
        TrackList tracks = new TrackList(new TimelineCounts(new Analyzer(profile)), arrangement);
        return tracks.laneKinds.size();
    }

    @Test
    void aSumOfWaitsHasNoPlaceInTime() {
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
        Intervals.addWait(waits, profile.endNanos(), 40 * MILLISECOND, 1, 2, WaitReason.UNKNOWN, Extent.TOTAL, waiting);
        IntervalLane lane = draw(profile.toBuilder().intervals(waits.build()).build(), Query.DEFAULT, TimeRange.ALL, 10)
                .lane(BACKEND, IntervalKind.WAIT);

        assertThat(rowsOf(lane)).containsOnly(IntervalLane.EMPTY);
    }

    @Test
    void lostRecordsShowOnTheirThreadAndItsProcessEvenIfReportedAfterTheLastSample() {
        Profile lossy = profile.toBuilder()
                .losses(List.of(new Loss(profile.endNanos() + 5000, 0, 0, 1234)))
                .build();

        assertThat(HoverText.of(hit(lossy, SHOP, 98)).facts().get("Lost")).startsWith("1,234 records");
        assertThat(HoverText.of(hit(lossy, 0, 98)).facts()).containsKey("Lost");
        assertThat(HoverText.of(hit(lossy, BACKEND, 98)).facts()).doesNotContainKey("Lost");
    }

    /** On a picture of 100 pixels, one for each millisecond. */
    private static Hit hit(Profile profile, int track, int pixel) {
        TimelinePicture picture = draw(profile, Query.DEFAULT, TimeRange.ALL, 100);
        TimelineGeometry geometry = TimelineGeometry.of(
                picture.request.tracks(), picture.request.axis(), 200, 0, TimelineGeometry.Inset.NONE);
        return Objects.requireNonNull(
                Hit.at(picture, geometry, TimelineGeometry.NAMES + pixel, geometry.top(track) + 5));
    }

    private static TimelinePicture draw(Profile profile, Query query, TimeRange view, int width, String... lit) {
        TimelineCounts counts = new TimelineCounts(new Analyzer(profile));
        TrackList tracks =
                new TrackList(counts, new TrackList.Arrangement(false, true, null, "", Folding.AT_FIRST, List.of()));
        BitSet functions = new BitSet();
        for (String name : lit) {
            functions.set(counts.analyzer.functions().find(FunctionRef.parse(name)));
        }
        SampleLayers.Key key = new SampleLayers.Key(counts, query, functions);
        var request = new TimelinePicture.Request(tracks, key, TimeAxis.of(profile, view, width), 0, tracks.size());
        return new TimelinePicture(request, new SampleLayers(key, null));
    }

    private static List<Integer> layers(TimelinePicture picture, int track) {
        Bars bars = picture.bars(track);
        return IntStream.range(0, SampleLayers.LAYERS)
                .mapToObj(layer -> (int) IntStream.range(0, bars.count)
                        .mapToDouble(bin -> bars.cost(bin, layer))
                        .sum())
                .toList();
    }

    @Test
    void aFilteredOutSampleIsStillNamed() {
        Query others = Query.DEFAULT.withFilter(Filter.NONE.withFocus("serve"));
        int sample = draw(profile, others, TimeRange.ALL, 100).sample(SHOP, 5);
        assertThat(profile.stacks().function(profile.samples().stack(sample)).name())
                .isEqualTo("parse");
    }

    @Test
    void theLegendNamesEveryColourInUseAndEachStandsOutInTheDark() {
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 0);
        Intervals.addWait(waits, START, MILLISECOND, 1, 2, WaitReason.BLOCKED, Extent.WHOLE, waiting);
        Profile both = profile.toBuilder()
                .intervals(waits.build())
                .intervals(SyscallProfiles.of("main read 1 1000").syscalls())
                .build();
        assertThat(TimelineLegend.of(draw(both, Query.DEFAULT, TimeRange.ALL, 10), Palette.DARK)
                        .meanings())
                .extracting(TimelineLegend.Meaning::word)
                .containsExactly("user", "kernel", "blocked on I/O", "system call");
        for (Shade shade : EnumSet.complementOf(EnumSet.of(Shade.EXCLUDED))) {
            Color fill = shade.colour(Palette.DARK, false);
            assertThat(Contrast.between(fill, Palette.DARK.background()))
                    .as("%s", shade)
                    .isGreaterThanOrEqualTo(3);
            assertThat(Contrast.between(fill, Palette.DARK.onFill()))
                    .as("text on %s", shade)
                    .isGreaterThanOrEqualTo(4.5);
        }
    }
}
