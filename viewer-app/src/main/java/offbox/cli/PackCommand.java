package offbox.cli;

import java.nio.file.Path;
import offbox.bytes.OutputFile;
import offbox.cli.flags.OutputEndings;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.collect.Pack;
import offbox.collect.Packer;

/** Writes one archive with a recording and the files that it needs. */
final class PackCommand extends Command {
    static final String OUTPUT =
            "The archive to write. Its ending chooses the compression: .tar.zst (quickest), .tar.gz,"
                    + " .tar.xz, .tar.bz2 or .tar; any other gives gzip.";

    private final Option output = options.output(OUTPUT).required();
    private final RecordingArgument recording = new RecordingArgument(options);

    PackCommand() {
        super(
                "Write one archive with the recording and every file that its stacks need.",
                "pack perf.data -o slow-start.tar.zst",
                "pack perf.data --sysroot ./target -o slow-start.tar.gz");
    }

    @Override
    int run(Terminal terminal) {
        Path file = packFile(output);
        OutputFile.check(file, recording.inputs());
        report(terminal, Packer.pack(recording.path(), recording.symbols.symbols(terminal), file, terminal.progress()));
        return OK;
    }

    static Path file(Option output) {
        if (output.text("").equals("-")) {
            throw output.invalid("-", "the name of a file");
        }
        return output.requiredPath();
    }

    static Path packFile(Option output) {
        OutputEndings.check(output, "a tar archive that holds the raw recording");
        return file(output);
    }

    static void report(Terminal terminal, Pack pack) {
        terminal.report(pack.diagnostics());
        pack.summary().forEach(terminal::note);
    }
}
