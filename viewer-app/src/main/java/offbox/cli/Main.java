package offbox.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.options.PlainArguments;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.StandardOutput;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.Failures;

/** The program's entry. It is no JavaFX application, so that a command starts none of that. */
public final class Main {
    private static final String DEBUG = "--debug";

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(
                Arrays.asList(arguments),
                new Terminal(new StandardOutput(), new FileOutputStream(FileDescriptor.err), System.getenv(), true)));
    }

    /** Runs a command line inside this process, with an empty environment, and returns its exit status. */
    public static int run(List<String> arguments, OutputStream out, OutputStream err) {
        return run(arguments, new Terminal(out, err, Map.of(), false));
    }

    static String version() {
        String version = Main.class.getPackage().getImplementationVersion();
        return "Offbox " + (version == null ? "(not packaged)" : version);
    }

    static int run(List<String> arguments, Terminal terminal) {
        int ownEnd = arguments.contains(DEBUG) ? endOfOwnWords(arguments) : arguments.size();
        List<String> rest = new ArrayList<>(arguments.subList(0, ownEnd));
        terminal.setDebug(rest.remove(DEBUG));
        rest.addAll(arguments.subList(ownEnd, arguments.size()));
        if (!rest.isEmpty() && rest.get(0).equals("help")) {
            rest.remove(0);
            rest.add("--help");
        }
        int commandAt = indexOfCommand(rest);
        String name = commandAt < 0 ? Commands.WINDOW : rest.remove(commandAt);
        try {
            int status = dispatch(name, rest, terminal);
            terminal.out().flush();
            return status;
        } catch (StandardOutput.ClosedException e) {
            return Command.OK;
        } catch (UsageException e) {
            terminal.note(e.getMessage() + "\nSee: offbox " + (name + " --help").strip());
            return Command.WRONG_USAGE;
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
            terminal.note(Failures.explain(e));
            if (terminal.debug()) {
                e.printStackTrace(terminal.err());
            }
            return Command.UNUSABLE_INPUT;
        }
    }

    /** A command may follow options of its own, as in "offbox --no-host report FILE". -1 if there is none. */
    private static int indexOfCommand(List<String> words) {
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            if (Commands.NAMES.contains(word)
                    && (at == 0
                            || (!Files.isRegularFile(Path.of(word))
                                    && endOfOptions(words, 0, word) == at
                                    && endOfOptions(words, 0, Commands.WINDOW) <= at))) {
                return at;
            }
        }
        return -1;
    }

    /** What follows belongs to the program that is recorded. */
    static int endOfOwnWords(List<String> words) {
        int command = indexOfCommand(words);
        if (command >= 0 && words.get(command).equals("record")) {
            return Math.min(words.size(), endOfOptions(words, command + 1, "record"));
        }
        return words.contains("--") ? words.indexOf("--") : words.size();
    }

    /** The first word, from {@code start} on, that is neither an option nor the value of one. */
    private static int endOfOptions(List<String> words, int start, String command) {
        Options options = Commands.create(command).options;
        int at = start;
        while (at < words.size()
                && words.get(at).startsWith("-")
                && !words.get(at).equals("--")) {
            Option option = options.named(words.get(at));
            at += option == null || option.kind == Option.Kind.FLAG ? 1 : 2;
        }
        return at;
    }

    private static int dispatch(String name, List<String> arguments, Terminal terminal) throws IOException {
        if (name.equals(Commands.WINDOW) && !arguments.isEmpty()) {
            refuseMistypedCommand(arguments.get(0));
        }
        Command command = Commands.create(name);
        if (PlainArguments.read(command.options, arguments)) {
            return command.run(terminal);
        }
        Syntax.Request request =
                new Syntax(name, command.options).parse(PerfHabits.translate(name, command.options, arguments));
        if (request == Syntax.Request.RUN) {
            return command.run(terminal);
        }
        terminal.println(request == Syntax.Request.HELP ? Syntax.help(name).stripTrailing() : version());
        return Command.OK;
    }

    /** A bare word that is no file would otherwise open a window, only to say that. */
    private static void refuseMistypedCommand(String word) {
        boolean bare = !word.isEmpty();
        for (int at = 0; at < word.length(); at++) {
            bare &= word.charAt(at) >= 'a' && word.charAt(at) <= 'z';
        }
        if (bare && !Files.exists(Path.of(word))) {
            String instead = PerfHabits.inPlaceOf(word);
            if (instead != null) {
                throw new UsageException("For perf " + word + ", use " + instead + ".");
            }
            throw new UsageException("\"" + word + "\" is neither a file nor a command; the commands are "
                    + String.join(", ", Commands.NAMES) + ".");
        }
    }
}
