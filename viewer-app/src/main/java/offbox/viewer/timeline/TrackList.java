package offbox.viewer.timeline;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import offbox.analysis.ActivitySamples;
import offbox.analysis.query.Query;
import offbox.profile.IntervalKind;
import offbox.profile.RecordedThread;
import org.jspecify.annotations.Nullable;

/** The tracks from top to bottom, and the tracks on which each thread or CPU is drawn. */
final class TrackList {
    static final int NONE = -1;

    /**
     * Which tracks are listed, and in which order.
     *
     * @param order the query whose costliest come first; null to go by number
     * @param find keeps the threads and processes whose name contains it or whose number starts with it
     * @param pinned these come first, and stay in sight
     */
    record Arrangement(
            boolean perCpu,
            boolean processTree,
            @Nullable Query order,
            String find,
            Folding folding,
            List<Track.Key> pinned) {}

    final TimelineCounts counts;
    final Arrangement arrangement;

    /** The kinds of interval that have lanes of their own under the bars. The others share the bars' band. */
    final List<IntervalKind> laneKinds;

    private final List<Track> tracks = new ArrayList<>();

    /** By thread, or by CPU if those are listed. */
    private final List<List<Integer>> tracksOf = new ArrayList<>();

    /** For each kind of lane: how many lie above each track, and at the end how many there are. */
    private final List<IntArrayList> lanesAbove = new ArrayList<>();

    private final String find;
    private int pinnedCount;
    private int everything = NONE;

    TrackList(TimelineCounts counts, Arrangement arrangement) {
        this.counts = counts;
        this.arrangement = arrangement;
        find = arrangement.find().strip().toLowerCase(Locale.ROOT);
        laneKinds = perCpu() ? List.of() : laneKinds(counts);
        laneKinds.forEach(kind -> lanesAbove.add(IntArrayList.of(0)));
        int keys = perCpu() ? Collections.max(counts.cpus) + 1 : counts.rowsOfThread.length;
        for (int key = 0; key < keys; key++) {
            tracksOf.add(new ArrayList<>(3));
        }
        if (perCpu()) {
            listCpus();
        } else {
            listProcesses();
        }
    }

    boolean perCpu() {
        return arrangement.perCpu() && !counts.cpus.isEmpty();
    }

    List<Track> tracks() {
        return tracks;
    }

    int size() {
        return tracks.size();
    }

    Track get(int track) {
        return tracks.get(track);
    }

    /** So many of the first tracks are pinned. */
    int pinnedCount() {
        return pinnedCount;
    }

    /** The track that sums all others, or {@link #NONE}. */
    int everything() {
        return everything;
    }

    /** Those on which a thread counts, or a CPU if those are listed, without {@link #everything}. */
    List<Integer> of(int thread, int cpu) {
        int key = perCpu() ? cpu : thread;
        return key >= 0 && key < tracksOf.size() ? tracksOf.get(key) : List.of();
    }

    /** The track of a thread or of a CPU alone; {@link #NONE} if it is hidden. */
    int own(int thread, int cpu) {
        return of(thread, cpu).stream()
                .filter(track -> !get(track).isSum())
                .findFirst()
                .orElse(NONE);
    }

    /** A thread's own track, or else the one into which it is folded; {@link #NONE} if it is not listed. */
    int nearest(int thread) {
        List<Integer> listed = perCpu() ? List.of() : of(thread, 0);
        return listed.isEmpty() ? NONE : own(thread, 0) != NONE ? own(thread, 0) : listed.get(listed.size() - 1);
    }

    /** Whether a track draws its threads' intervals. A folded group leaves out their many system calls. */
    static boolean draws(Track track, IntervalKind kind) {
        return track.kind() == Track.Kind.THREAD
                || (track.kind() == Track.Kind.GROUP
                        && track.fold() == Track.Fold.FOLDED
                        && (kind != IntervalKind.SYSCALL));
    }

    /** @param lane an index into {@link #laneKinds} */
    int lanesAbove(int track, int lane) {
        return lanesAbove.get(lane).getInt(track);
    }

    boolean hasLane(int track, int lane) {
        return lanesAbove(track + 1, lane) > lanesAbove(track, lane);
    }

    /** Waits lie between the samples. Where there are neither, the first other kind takes their place. */
    private static List<IntervalKind> laneKinds(TimelineCounts counts) {
        List<IntervalKind> kinds =
                counts.intervals.stream().map(TimelineCounts.Intervals::kind).toList();
        boolean bandTaken = counts.hasActivity || kinds.stream().anyMatch(IntervalKind::isOffCpu);
        return kinds.stream()
                .filter(kind -> !kind.isOffCpu())
                .sorted(Comparator.comparing(kind -> kind == IntervalKind.SYSCALL))
                .skip(bandTaken ? 0 : 1)
                .toList();
    }

    private void listCpus() {
        List<Track> cpus = new TreeSet<>(counts.cpus)
                .stream()
                        .map(cpu -> new Track(Track.Kind.CPU, "CPU " + cpu, cpu, List.of(), 0, Track.Fold.NONE))
                        .toList();
        cpus.stream().filter(this::isPinned).forEach(cpu -> add(cpu, List.of(cpu.id())));
        endPinned("All CPUs", cpus.size());
        cpus.stream()
                .filter(cpu -> !isPinned(cpu) && matches(cpu.name(), cpu.id()))
                .forEach(cpu -> add(cpu, List.of(cpu.id())));
    }

    private void listProcesses() {
        Query order = arrangement.order();
        TrackTree tree = new TrackTree(
                counts,
                order == null ? null : ActivitySamples.costs(counts.analyzer, order),
                arrangement.processTree());
        for (Track.Key key : arrangement.pinned()) {
            tree.roots.forEach(root -> listPinned(root, key));
        }
        endPinned("All processes", tree.processCount);
        tree.roots.forEach(root -> list(root, 0, false));
    }

    private void endPinned(String nameOfSum, int parts) {
        pinnedCount = tracks.size();
        if (find.isEmpty() && parts > 1) {
            everything = tracks.size();
            add(new Track(Track.Kind.EVERYTHING, nameOfSum, 0, List.of(), 0, Track.Fold.NONE), List.of());
        }
    }

    private void listPinned(TrackTree.Branch branch, Track.Key key) {
        Track track = trackOf(branch, 0, branch.kind == Track.Kind.GROUP);
        if (track.key().equals(key)) {
            add(track, branch.entries);
        }
        branch.children.forEach(child -> listPinned(child, key));
    }

    private void list(TrackTree.Branch branch, int depth, boolean foundAbove) {
        boolean found = foundAbove || matches(branch);
        Track track = trackOf(branch, depth, false);
        if ((!found && !hasMatchBelow(branch)) || (track.fold() == Track.Fold.NONE && isPinned(track))) {
            return;
        }
        if (track.fold() != Track.Fold.NONE
                && find.isEmpty()
                && arrangement.folding().folds(track.key())) {
            add(trackOf(branch, depth, true), branch.allEntries());
            return;
        }
        add(track, branch.entries);
        int pid = track.threads().get(0).pid();
        for (TrackTree.Branch child : branch.children) {
            list(child, depth + 1, found && thread(child.entries.get(0)).pid() == pid);
        }
    }

    private Track trackOf(TrackTree.Branch branch, int depth, boolean folded) {
        List<RecordedThread> threads = (folded ? branch.allEntries() : branch.entries)
                .stream().map(this::thread).toList();
        Track.Fold fold =
                branch.children.isEmpty() ? Track.Fold.NONE : folded ? Track.Fold.FOLDED : Track.Fold.UNFOLDED;
        return folded && branch.kind == Track.Kind.THREAD
                ? new Track(Track.Kind.PROCESS, branch.name, threads.get(0).pid(), threads, depth, fold)
                : new Track(branch.kind, branch.name, branch.id, threads, depth, fold);
    }

    private void add(Track track, Collection<Integer> keys) {
        keys.forEach(key -> tracksOf.get(key).add(tracks.size()));
        for (int lane = 0; lane < laneKinds.size(); lane++) {
            IntervalKind kind = laneKinds.get(lane);
            boolean has = draws(track, kind) && keys.stream().anyMatch(counts.threadsWith(kind)::get);
            lanesAbove.get(lane).add(lanesAbove(tracks.size(), lane) + (has ? 1 : 0));
        }
        tracks.add(track);
    }

    boolean isPinned(Track track) {
        return arrangement.pinned().contains(track.key());
    }

    /** Whether the text to find is in a thread's or CPU's track, or in its process. Others are listed for their place. */
    boolean isFound(Track track) {
        return matches(track.name(), track.id())
                || track.threads().stream()
                        .anyMatch(thread ->
                                matches(thread.name(), thread.tid()) || matches(thread.processName(), thread.pid()));
    }

    private boolean hasMatchBelow(TrackTree.Branch branch) {
        return branch.children.stream().anyMatch(child -> matches(child) || hasMatchBelow(child));
    }

    private boolean matches(TrackTree.Branch branch) {
        return switch (branch.kind) {
            case THREAD ->
                branch.entries.stream().map(this::thread).anyMatch(thread -> matches(thread.name(), thread.tid()));
            case PROCESS -> matches(branch.name, branch.id);
            default -> false;
        };
    }

    private boolean matches(String name, int number) {
        return name.toLowerCase(Locale.ROOT).contains(find)
                || Integer.toString(number).startsWith(find);
    }

    private RecordedThread thread(int entry) {
        return counts.profile.threads().get(entry);
    }
}
