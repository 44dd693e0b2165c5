package offbox.load.speedscope;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.load.imported.NamedFrames;
import offbox.load.imported.TimeUnits;
import offbox.load.imported.UnitlessCounts;
import offbox.profile.Event;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;

/** Reads one file of speedscope, and makes a profile of its tracks. */
final class SpeedscopeFile {
    private static final Pattern NAME_AND_TID = Pattern.compile("(.*) \\((\\d{1,9})\\)");

    private final String file;
    private final long size;
    private final Progress progress;
    private final NamedFrames frames = new NamedFrames();
    private final IntArrayList frameIds = new IntArrayList();
    private final IndexTree tree = new IndexTree();
    private final List<SpeedscopeTrack> tracks = new ArrayList<>();
    private final List<Diagnostic> notes = new ArrayList<>();

    SpeedscopeFile(String file, long size, Progress progress) {
        this.file = file;
        this.size = size;
        this.progress = progress;
    }

    Profile read(InputStream in) throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(in)) {
            JsonWalk json = new JsonWalk(parser, this::report);
            parser.nextToken();
            json.expectObject();
            for (String field = json.nextField(); field != null; field = json.nextField()) {
                switch (field) {
                    case "shared" -> readShared(json);
                    case "profiles" -> {
                        json.expectArray();
                        while (json.nextElement()) {
                            tracks.add(new SpeedscopeTrack(json, tree));
                        }
                    }
                    default -> json.skip();
                }
            }
        } catch (JsonProcessingException | CharConversionException e) {
            throw new MalformedException("it is not whole JSON", e);
        }
        return toProfile();
    }

    private void report(long bytesRead) {
        progress.throwIfCancelled();
        progress.report("Reading " + file, Math.min(1, (double) bytesRead / size));
    }

    private void readShared(JsonWalk json) throws IOException {
        json.expectObject();
        for (String field = json.nextField(); field != null; field = json.nextField()) {
            if (field.equals("frames")) {
                json.expectArray();
                while (json.nextElement()) {
                    frameIds.add(readFrame(json));
                }
            } else {
                json.skip();
            }
        }
    }

    private int readFrame(JsonWalk json) throws IOException {
        String name = "";
        String source = "";
        int line = 0;
        json.expectObject();
        for (String field = json.nextField(); field != null; field = json.nextField()) {
            switch (field) {
                case "name" -> name = json.text();
                case "file" -> source = json.text();
                case "line" -> line = json.text().matches("\\d{1,9}") ? Integer.parseInt(json.text()) : 0;
                default -> json.skip();
            }
        }
        name = name.isEmpty() ? Function.UNKNOWN.name() : name;
        // The file is all that tells two functions of one name apart, so it stands in for the binary.
        int binary = frames.binary(source, null);
        return frames.frame(
                new StackFrame(
                        frames.function(name, name, binary),
                        0,
                        false,
                        false,
                        line == 0 || source.isEmpty() ? null : source,
                        source.isEmpty() ? 0 : line),
                binary);
    }

    private Profile toProfile() {
        int[] stackOf = stacks();
        List<BigDecimal> unitless = new ArrayList<>();
        for (SpeedscopeTrack track : tracks) {
            for (double sum :
                    kindOf(track) == Event.Kind.FOLDED ? track.sums.values().toDoubleArray() : new double[0]) {
                if (sum > 0) {
                    unitless.add(decimal(sum));
                }
            }
        }
        UnitlessCounts counts = new UnitlessCounts(unitless);
        counts.addNotesTo(notes);
        List<Event> events = new ArrayList<>();
        List<RecordedThread> threads = new ArrayList<>();
        SampleTable.Builder samples = new SampleTable.Builder(0);
        long total = 0;
        for (SpeedscopeTrack track : tracks) {
            Event.Kind kind = kindOf(track);
            Event event = kind == Event.Kind.FOLDED
                    ? counts.event()
                    : new Event(kind == Event.Kind.SUMMED_TIME ? "time" : "bytes", kind, 0, 0, null);
            if (!events.contains(event)) {
                events.add(event);
            }
            BigDecimal factor = BigDecimal.valueOf(Math.max(1, TimeUnits.nanosIn(track.unit)));
            for (int node : track.sums.keySet().toIntArray()) {
                BigDecimal sum = decimal(track.sums.get(node));
                long weight = kind == Event.Kind.FOLDED
                        ? counts.whole(sum)
                        : sum.multiply(factor).setScale(0, RoundingMode.HALF_UP).longValueExact();
                total = Math.addExact(total, weight);
                if (weight > 0) {
                    int stack = frames.orUnknown(node == StackTable.NONE ? node : stackOf[node]);
                    samples.add(
                            0,
                            threads.size(),
                            SampleTable.NO_CPU,
                            events.indexOf(event),
                            weight,
                            stack,
                            frames.quality(stack));
                }
            }
            threads.add(thread(track.name, threads.size()));
        }
        if (tracks.stream().anyMatch(SpeedscopeTrack::endsOpen)) {
            notes.add(Diagnostic.warning(
                    Diagnostic.Topic.RECORDING,
                    "Some frames are opened and never closed; they count up to the end of their profile.",
                    null));
        }
        return frames.toProfile(RecordingInfo.UNKNOWN, samples.build())
                .events(events)
                .threads(threads)
                .diagnostics(notes)
                .build();
    }

    private static BigDecimal decimal(double sum) {
        if (!Double.isFinite(sum)) {
            throw new ArithmeticException();
        }
        return BigDecimal.valueOf(sum);
    }

    private int[] stacks() {
        int[] stackOf = new int[tree.parents.size()];
        for (int node = 0; node < stackOf.length; node++) {
            int parent = tree.parents.getInt(node);
            int frame = tree.frames.getInt(node);
            if (frame >= frameIds.size()) {
                throw new MalformedException("it lacks the frame " + frame);
            }
            stackOf[node] = frames.stack(parent == StackTable.NONE ? parent : stackOf[parent], frameIds.getInt(frame));
        }
        return stackOf;
    }

    private static Event.Kind kindOf(SpeedscopeTrack track) {
        return TimeUnits.nanosIn(track.unit) > 0
                ? Event.Kind.SUMMED_TIME
                : track.unit.equals("bytes") ? Event.Kind.SUMMED_BYTES : Event.Kind.FOLDED;
    }

    /** Offbox calls a track "worker (4711)". A single track without such a name is no thread. */
    private RecordedThread thread(String title, int task) {
        Matcher own = NAME_AND_TID.matcher(title);
        if (own.matches()) {
            return new RecordedThread(task, 0, Integer.parseInt(own.group(2)), own.group(1), own.group(1), "");
        }
        return tracks.size() == 1
                ? new RecordedThread(task, 0, 0, "", "", "")
                : new RecordedThread(task, 0, task + 1, title, title, "");
    }
}
