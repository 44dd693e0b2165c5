package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import offbox.profile.RecordedThread;

/** The tracks from top to bottom, and the track on which each thread or CPU is drawn. */
final class TrackList {
    static final int NONE = -1;

    /**
     * Which tracks are listed, and in which order.
     *
     * @param find keeps the threads and processes whose name contains it or whose number starts with it
     * @param folded the pids whose threads are hidden
     */
    record Arrangement(boolean perCpu, boolean busiestFirst, String find, Set<Integer> folded) {}

    final TimelineCounts counts;
    final Arrangement arrangement;
    private final List<Track> tracks = new ArrayList<>();
    private final int[] ownTracks;
    private final int[] processTracks;
    private final String find;

    /** The entries of the profile's threads that are one task, or one process. */
    private static final class Members {
        private final List<Integer> entries = new ArrayList<>();
        private final Map<Integer, Members> tasks = new TreeMap<>();
        private long rows;
    }

    TrackList(TimelineCounts counts, Arrangement arrangement) {
        this.counts = counts;
        this.arrangement = arrangement;
        find = arrangement.find().strip().toLowerCase(Locale.ROOT);
        processTracks = unassigned(counts.rowsOfThread.length);
        ownTracks = unassigned(perCpu() ? Collections.max(counts.cpus) + 1 : processTracks.length);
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

    /** The track of a thread or of a CPU, whichever are listed; {@link #NONE} if it is hidden. */
    int own(int thread, int cpu) {
        int key = perCpu() ? cpu : thread;
        return key >= 0 && key < ownTracks.length ? ownTracks[key] : NONE;
    }

    /** The track that sums a thread's process, or {@link #NONE}. */
    int process(int thread) {
        return thread >= 0 ? processTracks[thread] : NONE;
    }

    /** The track that sums all others, or {@link #NONE}. */
    int everything() {
        return !tracks.isEmpty() && tracks.get(0).kind() == Track.Kind.EVERYTHING ? 0 : NONE;
    }

    boolean isFolded(Track track) {
        return find.isEmpty() && arrangement.folded().contains(track.id());
    }

    private void listCpus() {
        if (find.isEmpty() && counts.cpus.size() > 1) {
            tracks.add(new Track(Track.Kind.EVERYTHING, "All CPUs", 0, List.of(), false));
        }
        for (int cpu : new TreeSet<>(counts.cpus)) {
            if (matches("CPU " + cpu, cpu)) {
                ownTracks[cpu] = tracks.size();
                tracks.add(new Track(Track.Kind.CPU, "CPU " + cpu, cpu, List.of(), false));
            }
        }
    }

    private void listProcesses() {
        Map<Integer, Members> byPid = new TreeMap<>();
        for (int entry = 0; entry < counts.rowsOfThread.length; entry++) {
            RecordedThread thread = thread(entry);
            if (counts.rowsOfThread[entry] > 0) {
                Members process = byPid.computeIfAbsent(thread.pid(), pid -> new Members());
                Members task = process.tasks.computeIfAbsent(thread.task(), id -> new Members());
                for (Members members : List.of(process, task)) {
                    members.entries.add(entry);
                    members.rows += counts.rowsOfThread[entry];
                }
            }
        }
        if (find.isEmpty() && byPid.size() > 1) {
            tracks.add(new Track(Track.Kind.EVERYTHING, "All processes", 0, List.of(), false));
        }
        ordered(byPid).forEach(this::listProcess);
    }

    private void listProcess(Members process) {
        RecordedThread any = latest(process);
        boolean processFound = matches(any.processName(), any.pid());
        List<Members> tasks = ordered(process.tasks).stream()
                .filter(task -> processFound || threads(task).stream().anyMatch(t -> matches(t.name(), t.tid())))
                .toList();
        boolean nested = process.tasks.size() > 1;
        if (nested && !tasks.isEmpty()) {
            Track sum = new Track(Track.Kind.PROCESS, any.processName(), any.pid(), threads(process), false);
            add(sum, process, processTracks);
            if (isFolded(sum)) {
                return;
            }
        }
        for (Members task : tasks) {
            RecordedThread thread = latest(task);
            add(new Track(Track.Kind.THREAD, thread.name(), thread.tid(), threads(task), nested), task, ownTracks);
        }
    }

    private void add(Track track, Members members, int[] trackOfEntry) {
        for (int entry : members.entries) {
            trackOfEntry[entry] = tracks.size();
        }
        tracks.add(track);
    }

    private List<Members> ordered(Map<Integer, Members> byNumber) {
        Comparator<Members> byTid = Comparator.comparingInt(
                members -> thread(members.entries.get(0)).tid());
        Comparator<Members> busiest = Comparator.comparingLong(members -> -members.rows);
        return byNumber.values().stream()
                .sorted(arrangement.busiestFirst() ? busiest.thenComparing(byTid) : byTid)
                .toList();
    }

    private boolean matches(String name, int number) {
        return name.toLowerCase(Locale.ROOT).contains(find)
                || Integer.toString(number).startsWith(find);
    }

    private List<RecordedThread> threads(Members members) {
        return members.entries.stream().map(this::thread).toList();
    }

    private RecordedThread latest(Members members) {
        return thread(members.entries.get(members.entries.size() - 1));
    }

    private RecordedThread thread(int entry) {
        return counts.profile.threads().get(entry);
    }

    private static int[] unassigned(int size) {
        int[] tracks = new int[size];
        Arrays.fill(tracks, NONE);
        return tracks;
    }
}
