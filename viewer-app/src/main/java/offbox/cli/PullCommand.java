package offbox.cli;

import java.nio.file.Path;
import offbox.cli.flags.SshFlags;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.collect.Packer;
import offbox.collect.Puller;
import offbox.collect.shell.SshHost;

/** Fetches a recording and the files that it needs over ssh. */
final class PullCommand extends Command {
    private static final String URL = "ssh://";

    private final Option place = options.word(
            "HOST:PATH", "The machine, as ssh takes it, and the recording there; a relative path starts at its home.");
    private final Option output = options.output(PackCommand.OUTPUT + " The default is HOST-DATE-TIME.tar.zst.");
    private final SshFlags ssh = new SshFlags(options);
    private final SymbolFlags symbols = new SymbolFlags(options);

    PullCommand() {
        super(
                "Fetch a recording and the files that it needs over ssh, as one archive.",
                "pull board:/var/tmp/perf.data -o board.tar.zst");
    }

    @Override
    int run(Terminal terminal) {
        String text = place.text("");
        int colon = endOfHost(text);
        if (colon <= 0 || colon == text.length() - 1) {
            throw place.invalid(text, "a machine, a colon and a path");
        }
        String name = text.substring(0, colon);
        SshHost host =
                ssh.host(name.startsWith(URL) ? name : name.replace("[", "").replace("]", ""));
        Path file = output.isSet() ? PackCommand.packFile(output) : Path.of(Packer.defaultName(host));
        PackCommand.report(
                terminal,
                Puller.pull(
                        host,
                        text.substring(colon + 1),
                        symbols.symbols(terminal),
                        file,
                        terminal::note,
                        terminal.progress()));
        return OK;
    }

    /** The colon before the path; not one of an [IPv6 address], nor of ssh://host:port. */
    static int endOfHost(String text) {
        int start = text.startsWith(URL) ? URL.length() : 0;
        int colon = text.indexOf(':', start);
        int bracket = text.indexOf('[');
        if (bracket >= 0 && bracket < colon) {
            colon = text.indexOf(':', Math.max(bracket, text.indexOf(']')));
        }
        int next = text.indexOf(':', colon + 1);
        boolean port =
                start > 0 && next > colon && text.substring(colon + 1, next).matches("[0-9]+");
        return port ? next : colon;
    }
}
