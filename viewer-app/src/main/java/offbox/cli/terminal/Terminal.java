package offbox.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.Measure;
import offbox.bytes.OutputFile;
import offbox.cli.options.Option;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Progress;
import offbox.export.Escape;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;

/** A command's surroundings: results go to standard output, and all else to standard error. All text is UTF-8. */
public final class Terminal {
    private static final int BUFFER_BYTES = 1 << 16;

    private final OutputStream out;
    private final PrintStream err;
    private final Map<String, String> environment;
    private final ProgressLine progress;
    private boolean debug;

    public Terminal(OutputStream out, OutputStream err, Map<String, String> environment, boolean mayShowProgress) {
        this.out = new BufferedOutputStream(out, BUFFER_BYTES);
        this.err = new PrintStream(err, true, UTF_8);
        this.environment = environment;
        progress = new ProgressLine(this.err, mayShowProgress);
    }

    /** Buffered, and flushed when the command ends. */
    public OutputStream out() {
        progress.clear();
        return out;
    }

    public PrintStream err() {
        progress.clear();
        return err;
    }

    public Map<String, String> environment() {
        return environment;
    }

    /** Whether the user wants stack traces. */
    public boolean debug() {
        return debug;
    }

    public void setDebug(boolean debug) {
        this.debug = debug;
    }

    /** Shows only on a terminal, and only when the work takes a while. */
    public Progress progress() {
        return progress;
    }

    /** A line of the result. The caller escapes what comes from a recording. */
    public void println(String line) throws IOException {
        out().write(line.getBytes(UTF_8));
        out.write('\n');
    }

    /** A remark on standard error, which may have several lines. */
    public void note(String message) {
        StringBuilder text = new StringBuilder("offbox: ");
        for (String line : message.split("\n", -1)) {
            text.append(Escape.terminal(line)).append('\n');
        }
        err().print(text);
    }

    /** Leaves out what touches too little to change an answer, which is for offbox info. */
    public void report(List<Diagnostic> diagnostics) {
        for (Diagnostic diagnostic : diagnostics) {
            report(diagnostic);
        }
    }

    private void report(Diagnostic diagnostic) {
        if (diagnostic.isNotable()) {
            reportAll(List.of(diagnostic));
        }
    }

    public void reportAll(List<Diagnostic> diagnostics) {
        for (Diagnostic diagnostic : diagnostics) {
            String remedy = diagnostic.remedy();
            note((diagnostic.severity() == Diagnostic.Severity.WARNING ? "warning: " : "note: ")
                    + Escape.terminal(diagnostic.message())
                    + (remedy == null ? "" : "\n  " + Escape.terminal(remedy)));
        }
    }

    /** The diagnostics that {@link #load} left for when the cost is known. */
    public void reportFor(Profile profile, Measure measure) {
        for (Diagnostic diagnostic : Flaws.of(profile, measure)) {
            if (!diagnostic.events().isEmpty()) {
                report(diagnostic);
            }
        }
    }

    /** Loads with progress, and reports the diagnostics that hold for every cost. */
    public Profile load(Path file, LoadOptions options) {
        Profile profile = ProfileLoader.load(file, options, progress);
        for (Diagnostic diagnostic : profile.diagnostics()) {
            if (diagnostic.events().isEmpty()) {
                report(diagnostic);
            }
        }
        return profile;
    }

    /** Refuses early what {@link #write} would refuse. */
    public void checkOutput(Option output, Collection<Path> inputs) {
        if (isFile(output)) {
            OutputFile.check(output.requiredPath(), inputs);
        }
    }

    /** Writes to the file that an option names, or to standard output if it is "-" or not given. */
    public void write(Option output, Collection<Path> inputs, OutputFile.Content content) throws IOException {
        if (isFile(output)) {
            OutputFile.write(output.requiredPath(), inputs, content);
        } else {
            content.writeTo(out());
        }
    }

    /** Taken for a file, /dev/stdout would replace the one that the shell appends to. */
    private static boolean isFile(Option output) {
        String name = output.text("-");
        return !name.equals("-") && !name.equals("/dev/stdout");
    }
}
