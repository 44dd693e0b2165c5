package offbox.cli;

import java.io.IOException;
import java.util.List;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.export.Escape;
import picocli.AutoComplete;

/** Prints a completion script that is made from the commands' own definitions. */
final class CompletionCommand extends Command {
    private final Option shell =
            options.word("SHELL", "The shell; the default is bash.").optional();

    CompletionCommand() {
        super(
                "Print a completion script for bash, zsh or fish.",
                "completion > ~/.local/share/bash-completion/completions/offbox",
                "completion fish > ~/.config/fish/completions/offbox.fish");
        shell.choices = List.of("bash", "zsh", "fish");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        if (shell.text("bash").equals("fish")) {
            printForFish(terminal);
        } else {
            // The same script serves zsh, where it turns on bashcompinit.
            terminal.println(AutoComplete.bash("offbox", Syntax.tree()));
        }
        return OK;
    }

    private static void printForFish(Terminal terminal) throws IOException {
        printOptions(terminal, "__fish_use_subcommand", Commands.create(Commands.WINDOW));
        for (String name : Commands.NAMES) {
            Command command = Commands.create(name);
            terminal.println(
                    "complete -c offbox -n __fish_use_subcommand -a " + name + " -d " + quoted(command.summary));
            printOptions(terminal, "__fish_seen_subcommand_from " + name, command);
        }
    }

    private static void printOptions(Terminal terminal, String condition, Command command) throws IOException {
        for (Option option : command.options.declared) {
            if (option.hidden || (option.names.isEmpty() && option.choices.isEmpty())) {
                continue;
            }
            StringBuilder line = new StringBuilder("complete -c offbox -n " + quoted(condition));
            for (String name : option.names) {
                line.append(name.startsWith("--") ? " -l " + name.substring(2) : " -s " + name.substring(1));
            }
            if (option.kind != Option.Kind.FLAG) {
                line.append(option.kind == Option.Kind.PATH ? " -r" : " -x");
            }
            if (!option.choices.isEmpty()) {
                line.append(" -a ").append(quoted(String.join(" ", option.choices)));
            }
            terminal.println(line + " -d " + quoted(option.description));
        }
    }

    private static String quoted(String text) {
        return Escape.shell(List.of(text));
    }
}
