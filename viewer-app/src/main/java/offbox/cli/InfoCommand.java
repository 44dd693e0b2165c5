package offbox.cli;

import java.io.IOException;
import java.util.Objects;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.MyCode;
import offbox.cli.flags.MyCodeFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.export.Format;
import offbox.export.InfoWriter;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions.Detail;
import offbox.profile.Profile;

/** Describes a recording. */
final class InfoCommand extends Command {
    private final Option format = options.formatOrMarkdown();
    private final RecordingArgument recording = new RecordingArgument(options);
    private final MyCodeFlags myCodeFlags = new MyCodeFlags(options);

    InfoCommand() {
        super(
                "Show what matters in a recording, how it was made, and each binary's status.",
                "info perf.data",
                "info perf.data --sysroot ./target --format json");
        options.flag("--no-inline", "Accepted as by the other commands; it changes nothing here.")
                .hidden();
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Format chosen = format.choice(Format.TEXT);
        MyCode myCode = Objects.requireNonNullElse(myCodeFlags.myCode(), MyCode.UNCORRECTED);
        Profile profile = ProfileLoader.load(
                recording.path(), recording.loadOptions(terminal, Detail.SOURCE_LINES), terminal.progress());
        if (chosen == Format.CSV) {
            // The other formats hold the diagnostics themselves.
            terminal.reportAll(Flaws.of(profile));
        }
        InfoWriter.write(profile, myCode, chosen, terminal.out());
        return OK;
    }
}
