package offbox.load.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Wording;
import offbox.load.imported.ByteLines;
import offbox.load.imported.NamedFrames;
import offbox.load.imported.PieceCache;
import offbox.load.imported.SkippedLines;
import offbox.load.waiting.Waiting;
import offbox.profile.Function;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** Sorts the lines of the text into headings, frames and source lines, and makes a profile of the samples. */
final class ScriptReader {
    private static final int MOST_EVENTS = 4096;
    private static final Pattern STARTING = Pattern.compile("sys_enter.*|sched_switch");
    private static final Pattern TIMED = Pattern.compile("sys_enter|sys_exit.*|sched_switch");

    /** The loader of recordings marks a single wait of perf record --off-cpu with a payload too. */
    private static final byte[] SINGLE_WAIT = {1};

    private final ByteLines lines;
    private final String file;
    private final NamedFrames frames = new NamedFrames();
    private final MachineSigns signs = new MachineSigns();
    private final ScriptFrames stack = new ScriptFrames(frames, signs);
    private final ScriptHeader header = new ScriptHeader();
    private final ScriptThreads threads = new ScriptThreads();
    private final ScriptRecords records = new ScriptRecords(threads);
    private final ScriptRows rows = new ScriptRows();
    private final SkippedLines skipped = new SkippedLines();
    private final PieceCache<ScriptEvent> eventOfText = new PieceCache<>();
    private final Map<String, ScriptEvent> events = new HashMap<>();

    /** The events that have samples. */
    private final List<ScriptEvent> listed = new ArrayList<>();

    private final List<Diagnostic> notes = new ArrayList<>();

    /** The heading of the open sample, and one to try the next line with. */
    private ScriptHeading sample = new ScriptHeading();

    private ScriptHeading candidate = new ScriptHeading();

    /** Null between samples. */
    private @Nullable ScriptEvent event;

    private int thread;
    private String fields = "";
    private boolean frameInHeading;
    private boolean headingSaysNothing;
    private long headingNumber;
    private String headingText = "";
    private boolean wakeupsWithoutStacks;
    private long unreadFields;

    ScriptReader(ByteLines lines, String file) {
        this.lines = lines;
        this.file = file;
    }

    Profile read() throws IOException {
        boolean cut = false;
        while (lines.advance()) {
            if (lines.isTerminated()) {
                take(lines.bytes(), lines.start(), lines.end());
            } else {
                cut = takeLast();
            }
        }
        cut |= event != null && !frameInHeading && stack.lacksKnownCaller();
        if (cut) {
            notes.add(Diagnostic.warning(
                    Diagnostic.Topic.RECORDING,
                    "The text breaks off in its last sample, whose callers are missing.",
                    "If the file was copied, check that the copy finished."));
        }
        endSample(
                cut
                        ? frames.stack(StackTable.NONE, frames.frame(Function.INCOMPLETE.name(), Function.NO_BINARY))
                        : StackTable.NONE);
        if (rows.size() == 0 && !records.anySwitches()) {
            throw new InputException(
                    file
                            + " is the text of perf script, but has no samples with an event, a time or a stack; open the perf.data, or print it again with 'perf script --header -F +pid'.");
        }
        return toProfile();
    }

    private void take(byte[] line, int start, int end) {
        if (start == end) {
            endSample(StackTable.NONE);
        } else if (line[start] != '\t' || !takeFrame(line, start, end)) {
            takeUnindented(line, start, end);
        }
    }

    /** A last line without its end may be whole, as editors save it. Tells whether it was cut. */
    private boolean takeLast() {
        byte[] line = lines.bytes();
        boolean inStack = event != null && !frameInHeading && stack.anyCallers();
        int before = stack.depth();
        if (lines.start() == lines.end()) {
            return inStack && line[lines.start()] == '\t';
        }
        if (event == null
                && stack.anyCallers()
                && line[lines.start()] != '#'
                && !lines.text().contains("PERF_RECORD_")
                && !lines.text().contains("sys_exit")) {
            return true;
        }
        take(line, lines.start(), lines.end());
        return inStack && stack.depth() > before && stack.dropHalfFrame();
    }

    /** Mail and editors turn tabs into blanks or drop them, so a frame may look like a heading. */
    private void takeUnindented(byte[] line, int start, int end) {
        boolean inStack = event != null && stack.depth() > 0;
        boolean headed = candidate.parse(line, start, end);
        if (line[start] == '#' && !(candidate.hasTime && candidate.hasIds)) {
            header.add(lines.text());
        } else if (headed && (candidate.hasTime || !inStack || frameInHeading || line[end - 1] == ':')) {
            begin(line, end, false);
        } else if (inStack && isSourceLine(line, start, end)) {
            stack.addPlace(line, start, end);
        } else if (event == null || (headingSaysNothing && !inStack && line[end - 1] != ')')) {
            begin(line, end, true);
        } else if (!takeFrame(line, start, end)) {
            skipped.add(lines.number(), lines.text());
        }
    }

    /** It stands after two blanks, and unlike a frame does not start with an address. */
    private static boolean isSourceLine(byte[] line, int start, int end) {
        int at = start + 2;
        while (at < end && HexFormat.isHexDigit(line[at])) {
            at++;
        }
        return at < end && line[start] == ' ' && line[start + 1] == ' ' && line[at] != ' ';
    }

    private boolean takeFrame(byte[] line, int start, int end) {
        if (event == null) {
            // With only the fields ip and sym, a sample has no heading.
            candidate.parse(line, start, start);
            begin(line, start, true);
        }
        if (!stack.add(line, start, end)) {
            return false;
        }
        if (frameInHeading) {
            // The heading had the address of the data, and the stack starts here.
            frameInHeading = false;
            stack.clear();
            stack.add(line, start, end);
        }
        return true;
    }

    /** @param saysNothing the heading has neither a time nor an event, so it only counts if a stack follows */
    private void begin(byte[] line, int end, boolean saysNothing) {
        endSample(StackTable.NONE);
        ScriptHeading heading = candidate;
        candidate = sample;
        sample = heading;
        if (heading.isRecord) {
            records.add(heading, line, end);
            return;
        }
        headingSaysNothing = saysNothing;
        headingNumber = lines.number();
        headingText = saysNothing ? lines.text() : "";
        ScriptEvent begun = eventOf(line, heading);
        event = begun;
        thread = threads.indexOf(heading, line);
        int frame = ScriptFrames.frameIn(line, heading.rest, end);
        if (begun.tracepoint != null) {
            frame = end > heading.rest && line[end - 1] == ')' ? frame : -1;
            fields = new String(line, heading.rest, (frame < 0 ? end : frame) - heading.rest, UTF_8).strip();
        } else if (frame < 0 && heading.rest < end) {
            frame = heading.rest;
        }
        frameInHeading = frame >= 0 && stack.add(line, frame, end);
    }

    private ScriptEvent eventOf(byte[] line, ScriptHeading heading) {
        ScriptEvent known = eventOfText.get(line, heading.eventStart, heading.eventEnd);
        if (known != null) {
            return known;
        }
        if (events.size() == MOST_EVENTS) {
            throw new InputException(file + " seems to have over " + MOST_EVENTS
                    + " events; print it again with 'perf script' and its usual fields.");
        }
        String name = new String(line, heading.eventStart, heading.eventEnd - heading.eventStart, UTF_8);
        return eventOfText.put(
                line, heading.eventStart, heading.eventEnd, events.computeIfAbsent(name, ScriptEvent::new));
    }

    private void endSample(int root) {
        ScriptEvent ended = event;
        if (ended != null && (!headingSaysNothing || stack.depth() > 0)) {
            addRow(ended, stack.toStack(root));
        } else if (ended != null) {
            skipped.add(headingNumber, headingText);
        }
        event = null;
        frameInHeading = false;
        stack.clear();
    }

    private void addRow(ScriptEvent of, int leaf) {
        boolean weighed = sample.period != ScriptHeading.NO_PERIOD;
        of.hasPeriods |= weighed;
        of.hasFrames |= stack.depth() > 0;
        rows.reserve(lines);
        SampleTable.Builder added = rows.add(
                sample.hasTime ? sample.time : -1,
                thread,
                sample.cpu,
                of.index(listed),
                weighed ? sample.period : 1,
                leaf,
                frames.quality(leaf));
        if (of.tracepoint != null) {
            addPayload(of, of.tracepoint, added);
        } else if (of.isOffCpu && sample.time > 0) {
            added.payload(SINGLE_WAIT, 0, 1);
        }
    }

    private void addPayload(ScriptEvent of, String tracepoint, SampleTable.Builder added) {
        // A call without arguments has no fields to print.
        if (fields.isEmpty() && !tracepoint.startsWith("sys_enter_")) {
            return;
        }
        if (rows.size() == 1) {
            signs.seeFirstFields(fields);
        }
        if (of.fields == null) {
            of.fields = PrintedFields.of(tracepoint, fields, header.machine());
        }
        of.fields.layout.begin();
        if (of.fields.read(fields, sample.tid, stack)) {
            of.fields.layout.addTo(added);
        } else {
            unreadFields++;
        }
        wakeupsWithoutStacks |= of.fields instanceof WakeupFields && stack.depth() <= 1;
    }

    private Profile toProfile() {
        String machine = header.machine() != null ? header.machine() : signs.machine();
        List<RecordedThread> recorded = threads.toList(machine == null ? "" : machine);
        records.finish(recorded);
        long lost = records.losses.stream().mapToLong(Loss::count).sum();
        addNotes(machine, lost);
        Profile profile = frames.toProfile(header.info(stack.anyCallers(), lost), rows.build())
                .events(listed.stream().map(each -> each.describe(header)).toList())
                .threads(recorded)
                .losses(records.losses)
                .diagnostics(notes)
                .build();
        return Waiting.addTo(profile, records.switches);
    }

    private void addNotes(@Nullable String machine, long lost) {
        skipped.addNoteTo(notes, "a sample or a frame", null);
        if (lost > 0) {
            warn(
                    "The kernel dropped " + Wording.count(lost, "record") + ".",
                    "Record with a larger buffer, such as 'perf record -m 16M'.");
        }
        if (unreadFields > 0) {
            warn(
                    "The fields of " + Wording.count(unreadFields, "sample")
                            + " could not be read, so they time no system call or wait.",
                    "Open the perf.data itself.");
        }
        if (listed.stream()
                .anyMatch(each -> each.fields == null
                        && each.tracepoint != null
                        && TIMED.matcher(each.tracepoint).matches())) {
            warn(
                    "The text lacks the fields of its tracepoints, so it times no system call or wait.",
                    "Print it with 'perf script' and its usual fields, which include 'trace'.");
        }
        List<ScriptEvent> starts = listed.stream()
                .filter(each -> each.tracepoint != null
                        && STARTING.matcher(each.tracepoint).matches())
                .toList();
        if (stack.anyCallers() && !starts.isEmpty() && starts.stream().noneMatch(each -> each.hasFrames)) {
            warn(
                    "The text has no stacks for its system calls or switches. perf omits them all if one tracepoint was recorded without.",
                    "Print it with 'perf script -F +ip,+sym,+dso'.");
        }
        if (header.machine() == null && (has("sys_enter") || has("sys_exit"))) {
            warn(
                    "The text does not name its architecture, so system calls are "
                            + (machine == null
                                    ? "shown by number."
                                    : "named as on " + machine + ", to which it points."),
                    "Print it with 'perf script --header'.");
        }
        if (has("sched_switch") && !records.anySwitches()) {
            inform(
                    "The text has no switch records, which give the end of each wait unless all CPUs were recorded.",
                    "Print it with 'perf script --show-switch-events'.");
        }
        if (wakeupsWithoutStacks) {
            warn(
                    "The text does not say which wake-ups came from an interrupt; those are put down to the thread that it interrupted.",
                    "Open the perf.data itself.");
        }
        if (threads.lacksPids()) {
            inform(
                    "The text has no process ids, so each thread counts as a process.",
                    "Print it with 'perf script -F +pid'.");
        }
    }

    private boolean has(String tracepoint) {
        return listed.stream().anyMatch(each -> tracepoint.equals(each.tracepoint) && each.fields != null);
    }

    private void warn(String message, String remedy) {
        notes.add(Diagnostic.warning(Diagnostic.Topic.RECORDING, message, remedy));
    }

    private void inform(String message, String remedy) {
        notes.add(Diagnostic.info(Diagnostic.Topic.RECORDING, message, remedy));
    }
}
