package offbox.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.binaries.Binary;
import offbox.bytes.Bytes;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.profile.Event;
import offbox.profile.LabelColumn;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;

/** The .offbox file: a resolved profile that needs no binaries and holds no stack bytes. */
public final class ProfileFile {
    /** Every later release must still read each version that was ever written; the tests keep a file of each. */
    static final int VERSION = 2;

    private ProfileFile() {}

    /** Whether a file that starts with these bytes, eight or more, is a saved profile of any version. */
    public static boolean isSaved(Bytes head) {
        return Envelope.hasMagic(head);
    }

    /** Leaves {@code out} open. The same profile always gives the same bytes. */
    public static void write(Profile profile, OutputStream out) throws IOException {
        Texts texts = new Texts();
        Envelope.Writer file = new Envelope.Writer(out, VERSION);
        file.section("INFO", ListSections.writeInfo(profile.info(), texts));
        file.section(
                "SPAN",
                new ColumnWriter()
                        .number(profile.startNanos())
                        .number(profile.endNanos())
                        .flag(profile.partial()));
        file.section("EVNT", ListSections.writeEvents(profile.events(), texts));
        file.section("THRD", ListSections.writeThreads(profile.threads(), texts));
        file.section("BINS", BinarySection.write(profile.binaries(), texts));
        file.section("FUNC", StackSections.writeFunctions(profile.stacks().functions(), texts));
        file.section("FRAM", StackSections.writeFrames(profile.stacks().frames(), texts));
        file.section("STAK", StackSections.writeStacks(profile.stacks()));
        file.section("SMPL", TimedSections.writeSamples(profile.samples()));
        file.section(
                "LABL",
                LabelSection.write(profile.samples().labels(), profile.samples().size(), texts));
        file.section("INTV", TimedSections.writeIntervals(profile.intervals(), texts));
        file.section("LOSS", ListSections.writeLosses(profile.losses()));
        file.section("DIAG", DiagnosticSection.write(profile.diagnostics(), texts));
        file.section("NOTE", NotebookSection.write(profile.notebook(), texts));
        file.section("TEXT", texts.write());
        file.finish();
    }

    /** Throws {@link InputException} if the file is unreadable, damaged or of a later version. */
    public static Profile read(Path file) {
        return read(file, file.toString());
    }

    /** Messages call the file by {@code name}. */
    public static Profile read(Path file, String name) {
        try {
            if (Files.size(file) > ColumnWriter.MAX_BYTES) {
                throw new InputException(name + " is larger than the 2 GiB that a saved profile may be.");
            }
            // Not mapped: Windows could then not replace or delete the file for as long as Offbox runs.
            return read(Bytes.of(Files.readAllBytes(file)), name);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    static Profile read(Bytes content, String name) {
        if (!isSaved(content)) {
            throw new InputException(name + " is not a saved Offbox profile.");
        }
        try {
            Envelope file = new Envelope(content);
            if (file.version() > VERSION) {
                throw new InputException(name + " was saved by a newer Offbox, in format version " + file.version()
                        + "; this one reads up to version " + VERSION + ". Update Offbox to open it.");
            }
            return read(file);
        } catch (MalformedException e) {
            throw new InputException(
                    name + " is a damaged saved profile: " + e.getMessage()
                            + ". Copy it again, or save it again from the recording.",
                    e);
        }
    }

    private static Profile read(Envelope file) {
        List<String> texts = Texts.read(file.section("TEXT"));
        List<Event> events = ListSections.readEvents(file.section("EVNT"), texts);
        List<RecordedThread> threads = ListSections.readThreads(file.section("THRD"), texts, file.version() > 1);
        List<Binary> binaries = BinarySection.read(file.section("BINS"), texts);

        StackTable.Builder tree = new StackTable.Builder();
        int functionCount = StackSections.readFunctions(file.section("FUNC"), texts, binaries.size(), tree);
        int frameCount = StackSections.readFrames(file.section("FRAM"), texts, functionCount, tree);
        StackSections.readStacks(file.section("STAK"), frameCount, tree);
        StackTable stacks = tree.build();

        SampleTable samples =
                TimedSections.readSamples(file.section("SMPL"), threads.size(), events.size(), stacks.size());
        Profile.Builder profile =
                new Profile.Builder(ListSections.readInfo(file.section("INFO"), texts), stacks, samples);
        if (file.version() == 1) {
            profile.intervals(
                    Version1Intervals.readSyscalls(file.section("CALL"), texts, threads.size(), stacks.size()));
            profile.intervals(Version1Intervals.readWaits(file.section("WAIT"), threads.size(), stacks.size()));
        } else {
            for (LabelColumn label : LabelSection.read(
                            file.section("LABL"), samples.size(), texts, threads.size(), stacks.size())
                    .columns()) {
                samples = samples.with(label);
            }
            TimedSections.readIntervals(
                    file.section("INTV"), texts, threads.size(), stacks.size(), profile.samples(samples));
            profile.notebook(NotebookSection.read(file.section("NOTE"), texts));
        }
        ColumnReader span = file.section("SPAN");
        return profile.events(events)
                .threads(threads)
                .binaries(binaries)
                .losses(ListSections.readLosses(file.section("LOSS"), threads.size()))
                .diagnostics(DiagnosticSection.read(file.section("DIAG"), texts, file.version(), events.size()))
                .timeRange(span.number(), span.number())
                .partial(span.flag())
                .build();
    }
}
