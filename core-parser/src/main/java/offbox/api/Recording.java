package offbox.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.Query;
import offbox.bytes.OutputFile;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Failures;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.store.ProfileFile;

/** A recording with its stacks unwound and named. It is all in memory, and there is nothing to close. */
public final class Recording {
    private final Path file;
    private final Profile profile;
    private final Analyzer analyzer;

    private Recording(Path file, Profile profile) {
        this.file = file;
        this.profile = profile;
        analyzer = new Analyzer(profile);
    }

    /** Opens a file with {@link OpenOptions#defaults()}. */
    public static Recording open(Path file) throws IOException {
        return open(file, OpenOptions.defaults());
    }

    /**
     * Opens a perf.data in any form, a pack, a saved profile or folded stacks, on all cores.
     *
     * @throws IOException if the file cannot be used; the message gives the cause and the remedy
     */
    public static Recording open(Path file, OpenOptions options) throws IOException {
        // To the loader a bare "-" is standard input, which is not a library's to read.
        Path named = file.toString().equals("-") ? file.toAbsolutePath() : file;
        try {
            return new Recording(named, ProfileLoader.load(named, options.forLoader(), Progress.NONE));
        } catch (InputException | MalformedException e) {
            throw new IOException(Failures.explain(e), e);
        }
    }

    /** The recorded events, as perf names them. */
    public List<String> events() {
        return profile.events().stream().map(Event::name).toList();
    }

    /** The samples of all events, in time order. Each is made when it is asked for. */
    public List<Sample> samples() {
        return Rows.samples(profile);
    }

    /** The system calls, in order of start. Each is made when it is asked for. */
    public List<Syscall> syscalls() {
        return Rows.syscalls(profile);
    }

    /** The calls of the functions that were probed, in order of start. Each is made when it is asked for. */
    public List<Span> spans() {
        return Rows.spans(profile);
    }

    /** The locks that threads waited for: those that they contended for first, and among them the costliest. */
    public List<Lock> locks() {
        return Summaries.locks(analyzer);
    }

    /** The files and sockets of system calls, the costliest first. */
    public List<CallTarget> targets() {
        return Summaries.targets(analyzer);
    }

    /** What is missing or doubtful, such as a binary that was not found, each with its remedy if there is one. */
    public List<String> warnings() {
        return Flaws.of(profile).stream()
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.WARNING)
                .map(warning -> warning.message() + (warning.remedy() == null ? "" : " " + warning.remedy()))
                .toList();
    }

    /** The costs that the command line shows unless told otherwise; narrow or change them from there. */
    public Costs costs() {
        return new Costs(analyzer, Query.DEFAULT);
    }

    /** Writes a saved profile, which needs no binaries. It appears whole or not at all, and never replaces the input. */
    public void save(Path output) throws IOException {
        try {
            OutputFile.write(output, List.of(file), out -> ProfileFile.write(profile, out));
        } catch (InputException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
