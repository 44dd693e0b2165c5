package offbox.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.options.Option.Section;
import offbox.cli.options.Options;
import offbox.cli.terminal.Terminal;

/** Prints the man page, in roff, from the commands' own definitions. */
final class ManCommand extends Command {
    private static final String ENDING = """
            .SH "EXIT STATUS"
            .TP
            0
            Done, with or without warnings.
            .TP
            1
            The input cannot be used.
            .TP
            2
            Wrong usage.
            .TP
            3
            \\fBdiff \\-\\-fail\\-above\\fR found a regression.
            .SH ENVIRONMENT
            .TP
            .B OFFBOX_JAVA_OPTS
            More options for the JVM, such as \\-Xmx8g.
            .TP
            .B OFFBOX_CACHE
            The folder for unpacked archives and downloads.
            .TP
            .B OFFBOX_CONFIG
            The folder for the window's settings.
            .TP
            .B DEBUGINFOD_URLS
            Servers to ask for binaries and debug files.
            .SH "SEE ALSO"
            .BR perf\\-record (1),
            .BR perf\\-archive (1),
            .BR ssh (1)""";

    private final StringBuilder page = new StringBuilder();

    ManCommand() {
        super("Print the man page.", "man | man -l -");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Map<String, Command> commands = new LinkedHashMap<>();
        commands.put("offbox", Commands.create(Commands.WINDOW));
        for (String name : Commands.NAMES) {
            commands.put("offbox " + name, Commands.create(name));
        }

        page.append(".TH OFFBOX 1 \"\" \"" + Main.version() + "\"\n.nh\n.ad l\n");
        page.append(".SH NAME\noffbox \\- view Linux perf recordings from any machine\n.SH SYNOPSIS\n");
        commands.forEach(this::synopsis);
        page.append(
                ".SH COMMANDS\nEach also takes \\fB\\-\\-help\\fR, \\fB\\-\\-version\\fR and \\fB\\-\\-debug\\fR.\n");
        commands.forEach(this::describe);
        Options shared = Commands.create(Commands.WINDOW).options;
        page.append(".SH \"SYMBOL OPTIONS\"\n" + text(SymbolFlags.SIDES) + "\n");
        shared.listedIn(Section.SYMBOLS).forEach(this::option);
        page.append(".SH \"QUERY OPTIONS\"\n");
        shared.listedIn(Section.QUERY).forEach(this::option);
        terminal.println(page + ENDING);
        return OK;
    }

    private void synopsis(String name, Command command) {
        page.append("\\fB" + name + "\\fR [\\fIoptions\\fR]");
        for (Option option : command.options.declared) {
            if (option.names.isEmpty() || option.required) {
                String word = (option.names.isEmpty() ? "" : text(option.name()) + " ") + "\\fI" + option.label + "\\fR"
                        + (option.repeatable ? "..." : "");
                page.append(option.required ? " " + word : " [" + word + "]");
            }
        }
        page.append("\n.br\n");
    }

    private void describe(String name, Command command) {
        page.append(".SS \"" + name + "\"\n" + text(command.summary) + "\n");
        if (!command.options.listedIn(Section.SYMBOLS).isEmpty()) {
            page.append("It takes the \\fBSYMBOL OPTIONS\\fR.\n");
        }
        if (!command.options.listedIn(Section.QUERY).isEmpty()) {
            page.append("It takes the \\fBQUERY OPTIONS\\fR.\n");
        }
        command.options.listedIn(Section.OWN).forEach(this::option);
        if (command.examples.length > 0) {
            page.append(".PP\n.RS\n.nf\n");
            for (String example : command.examples) {
                page.append(text("offbox " + example) + "\n");
            }
            page.append(".fi\n.RE\n");
        }
    }

    private void option(Option option) {
        String names = option.names.isEmpty() ? "" : "\\fB" + text(String.join(", ", option.names)) + "\\fR ";
        page.append(".TP\n" + names + "\\fI" + text(option.label) + "\\fR\n" + text(option.explanation()) + "\n");
    }

    /** Plain text as roff: hyphens and quotes stay those of ASCII, so that they can be pasted into a shell. */
    private static String text(String plain) {
        StringBuilder roff = new StringBuilder(plain.startsWith(".") ? "\\&" : "");
        for (int at = 0; at < plain.length(); at++) {
            char next = plain.charAt(at);
            switch (next) {
                case '\\' -> roff.append("\\e");
                case '-' -> roff.append("\\-");
                case '\'' -> roff.append("\\(aq");
                case '~' -> roff.append("\\(ti");
                case '^' -> roff.append("\\(ha");
                default -> roff.append(next < 0x80 ? String.valueOf(next) : "\\[u%04X]".formatted((int) next));
            }
        }
        return roff.toString();
    }
}
