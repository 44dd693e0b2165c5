package offbox.load.perf;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.diagnostics.Diagnostic;
import offbox.perfdata.PerfData;
import offbox.perfdata.SideRecord;
import offbox.perfdata.SideRecords;
import offbox.process.ThreadName;
import offbox.profile.CoreTypes;
import offbox.profile.Event;
import offbox.profile.EventName;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * Says what is misleading about a recording of processes that ran already. perf writes nothing while they sleep, and
 * follows only the children that they start later.
 */
final class Attachment {
    private static final Pattern ATTACHES = Pattern.compile("-[a-zA-Z]{0,3}?[pt](\\d[\\d,]*)?|--(pid|tid)(=.*)?|--app");
    private static final Pattern TIME_LIMIT =
            Pattern.compile("(?:[ /]sleep|--duration) (\\d{1,9}(?:\\.\\d+)?)([smh]?)(?: |$)");
    private static final String CHILDREN =
            "perf follows only the children that start after it has attached. If workers that ran already do the"
                    + " work, attach with offbox record --pid, which includes them, or list them all after -p.";

    /** Below this share of the time on a CPU, a process counts as idle. */
    private static final double IDLE = 0.05;

    /** Records that span less than this are likely one short burst of a longer recording. */
    private static final long BURST_NANOS = 1_000_000_000;

    private final Profile profile;
    private final long span;
    private final long length;
    private final boolean ended;
    private final boolean userOnly;

    /** offbox record made it, so it has its true length and the children that ran already. */
    private final boolean noted;

    private Attachment(ScanResult scanned, Profile profile) {
        this.profile = profile;
        span = profile.endNanos() - profile.startNanos();
        length = Math.max(span, statedNanos(profile.info().commandLine()));
        ended = anyProcessEnded(scanned.scanner().sideRecords());
        userOnly = scanned.data().events().attr(0).excludesKernel();
        noted = scanned.data().notes().startNanos() != 0;
    }

    /** Whether perf was given processes or threads, among its options and not among a command's. */
    static boolean isIn(PerfData data) {
        List<String> words = data.features().commandLine();
        int end = words.contains("--") ? words.indexOf("--") : words.size();
        for (int at = 1; at < end; at++) {
            String word = words.get(at);
            boolean numbered =
                    word.matches(".*\\d") || (at + 1 < end && words.get(at + 1).matches("\\d[\\d,]*"));
            if (ATTACHES.matcher(word).matches() && (numbered || word.equals("--app"))) {
                return true;
            }
        }
        return false;
    }

    static List<Diagnostic> diagnose(ScanResult scanned, Profile profile) {
        boolean launched = false;
        for (SideRecord record : scanned.scanner().sideRecords().changes()) {
            // Then the option was the command's own. With -p, the command that times the recording is not followed.
            launched |= record instanceof SideRecord.Comm comm && comm.exec() && isLauncher(scanned, comm);
        }
        Diagnostic found = isIn(scanned.data()) && !launched ? new Attachment(scanned, profile).diagnose() : null;
        return found == null ? List.of() : List.of(found);
    }

    private static boolean isLauncher(ScanResult scanned, SideRecord.Comm exec) {
        ThreadName before = scanned.history().threadAt(exec.tid(), exec.time() - 1);
        return before != null && before.name().startsWith("perf");
    }

    private @Nullable Diagnostic diagnose() {
        if (profile.samples().size() == 0 && profile.waits().size() == 0) {
            return noted
                    ? warning(
                            "The recording has no samples: the process and its children slept for all of its "
                                    + Units.duration(length) + ".",
                            "Record while it has work to do.")
                    : warning(
                            "The recording has no samples: the process that perf was attached to was idle, and none of its"
                                    + " children was recorded.",
                            CHILDREN);
        }
        if (ended || (!profile.hasTimes() && profile.samples().size() > 1)) {
            return null;
        }
        if (profile.waits().size() > 0) {
            return noted ? null : sleepAtTheEnds();
        }
        long running = nanosOnCpu();
        return running == 0 || running >= IDLE * length
                ? null
                : warning(
                        "The process that perf was attached to ran for " + Units.duration(running) + " of "
                                + Units.duration(length)
                                + ". It was asleep" + (userOnly ? " or in the kernel" : "")
                                + " for the rest, of which these samples say nothing.",
                        "To see what it waits for, record with offbox record --off-cpu."
                                + (noted ? "" : " " + CHILDREN));
    }

    private @Nullable Diagnostic sleepAtTheEnds() {
        String remedy = "Attach with offbox record --pid, which notes when the recording began and ended.";
        if (length - span > length / 10) {
            return warning(
                            "perf was attached for " + Units.duration(length) + ", but the records span only "
                                    + Units.duration(span)
                                    + ". The process was asleep before its first and after its last record, and wall and off-CPU time leave that out.",
                            remedy)
                    .touching((double) (length - span) / length);
        }
        return span >= BURST_NANOS || statedNanos(profile.info().commandLine()) > 0
                ? null
                : Diagnostic.info(
                        Diagnostic.Topic.RECORDING,
                        "The records span " + Units.duration(span)
                                + ". If perf was attached for longer, the process was asleep before its"
                                + " first and after its last record, and wall and off-CPU time leave that out.",
                        remedy);
    }

    /** 0 if no event tells. */
    private long nanosOnCpu() {
        long[] byEvent = new long[profile.events().size()];
        boolean[] steady = new boolean[byEvent.length];
        for (int index = 0; index < steady.length; index++) {
            Event event = profile.events().get(index);
            steady[index] = event.frequency() > 0 && EventName.of(event.name()).ticksWhileRunning();
        }
        SampleTable samples = profile.samples();
        for (int row = 0; row < samples.size(); row++) {
            Event event = profile.events().get(samples.event(row));
            byEvent[samples.event(row)] += event.kind() == Event.Kind.CLOCK
                    ? samples.period(row)
                    : steady[samples.event(row)] ? BURST_NANOS / event.frequency() : 0;
        }
        long most = 0;
        for (List<Integer> family : CoreTypes.families(profile.events())) {
            most = Math.max(
                    most, family.stream().mapToLong(event -> byEvent[event]).sum());
        }
        return most;
    }

    /** Whether a process that ran already has exited, after which nothing is missing. */
    private static boolean anyProcessEnded(SideRecords records) {
        IntOpenHashSet attached = new IntOpenHashSet();
        IntOpenHashSet exited = new IntOpenHashSet();
        for (SideRecord record : records.changes()) {
            if (record instanceof SideRecord.Comm comm && comm.time() == 0) {
                attached.add(comm.pid());
            } else if (record instanceof SideRecord.Exit exit && exit.pid() == exit.tid()) {
                exited.add(exit.pid());
            }
        }
        exited.retainAll(attached);
        return !exited.isEmpty();
    }

    /** The length that a command line gives the recording: "-- sleep 5", "--duration 5"; else 0. */
    private static long statedNanos(List<String> commandLine) {
        Matcher limit = TIME_LIMIT.matcher(String.join(" ", commandLine));
        if (commandLine.contains("sh") || !limit.find()) {
            return 0;
        }
        int unit = limit.group(2).equals("h") ? 3600 : limit.group(2).equals("m") ? 60 : 1;
        return Math.round(Double.parseDouble(limit.group(1)) * unit * 1e9);
    }

    private static Diagnostic warning(String message, String remedy) {
        return Diagnostic.warning(Diagnostic.Topic.RECORDING, message, remedy);
    }
}
