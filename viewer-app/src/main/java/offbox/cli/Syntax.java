package offbox.cli;

import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST;
import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING;
import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_OPTION_LIST;
import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_OPTION_LIST_HEADING;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.options.Option.Section;
import offbox.cli.options.Options;
import offbox.cli.options.UsageException;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** A command's options as picocli's model, which parses them and from which help, completion and the man page come. */
final class Syntax {
    private static final int HELP_WIDTH = 100;
    private static final int OPTION_COLUMN_WIDTH = 32;

    private final List<Option> given;
    private final CommandSpec spec = CommandSpec.create();
    private final IdentityHashMap<ArgSpec, Option> options = new IdentityHashMap<>();

    /** What a command line asks for. */
    enum Request {
        RUN,
        HELP,
        VERSION
    }

    Syntax(String name, Options declarations) {
        given = declarations.given;
        spec.name(name.equals(Commands.WINDOW) ? "offbox" : name);
        spec.parser().expandAtFiles(false);
        for (Option option : declarations.declared) {
            ArgSpec added = option.names.isEmpty() ? positional(option) : named(option);
            options.put(added, option);
            spec.add(added);
        }
        spec.addOption(OptionSpec.builder("--debug")
                .description("Show the stack trace of a failure.")
                .build());
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        spec.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
    }

    /** The window's command with all the others under it. */
    static CommandLine tree() {
        CommandLine root = new CommandLine(described(Commands.WINDOW));
        for (String name : Commands.NAMES) {
            root.addSubcommand(name, described(name));
        }
        return root;
    }

    static String help(String name) {
        CommandLine command = name.equals(Commands.WINDOW) ? tree() : new CommandLine(described(name));
        if (!name.equals(Commands.WINDOW)) {
            command.setCommandName("offbox " + name);
        }
        Options options = Commands.create(name).options;
        command.getHelpSectionMap().put(SECTION_KEY_OPTION_LIST, help -> sections(help, options));
        // The commands come before the long lists of options.
        List<String> order = new ArrayList<>(command.getHelpSectionKeys());
        List<String> commands = List.of(SECTION_KEY_COMMAND_LIST_HEADING, SECTION_KEY_COMMAND_LIST);
        order.removeAll(commands);
        order.addAll(order.indexOf(SECTION_KEY_OPTION_LIST_HEADING), commands);
        return command.setHelpSectionKeys(order).getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    private static String sections(CommandLine.Help help, Options options) {
        List<OptionSpec> own = specsOf(help, options.listedIn(Section.OWN));
        Stream.of("--debug", "--help", "--version")
                .map(help.commandSpec()::findOption)
                .forEach(own::add);
        String sides = options.listedIn(Section.ONE_SIDE).isEmpty() ? "" : "      " + SymbolFlags.SIDES + "\n";
        return help.optionListExcludingGroups(own)
                + section(help, "Symbols", options.listedIn(Section.SYMBOLS))
                + sides
                + section(help, "Cost, filters and transforms", options.listedIn(Section.QUERY));
    }

    private static String section(CommandLine.Help help, String title, List<Option> options) {
        return options.isEmpty() ? "" : "\n" + title + ":\n" + help.optionListExcludingGroups(specsOf(help, options));
    }

    private static List<OptionSpec> specsOf(CommandLine.Help help, List<Option> options) {
        return options.stream()
                .filter(option -> !option.names.isEmpty())
                .map(option -> help.commandSpec().findOption(option.name()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Gives the command's options their values. */
    Request parse(List<String> arguments) {
        // Registering these converters loads java.sql and java.time, and no option has such a type.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        ParseResult result;
        try {
            result = new CommandLine(spec).parseArgs(arguments.toArray(new String[0]));
        } catch (ParameterException e) {
            throw new UsageException(explain(e));
        }
        if (result.isUsageHelpRequested() || result.isVersionHelpRequested()) {
            return result.isUsageHelpRequested() ? Request.HELP : Request.VERSION;
        }
        for (ArgSpec matched : result.matchedArgs()) {
            Option option = options.get(matched);
            if (option == null) {
                continue;
            }
            given.add(option);
            if (!option.isSet()) {
                for (String value : option.kind == Option.Kind.FLAG ? List.of("") : matched.originalStringValues()) {
                    option.accept(value);
                }
            }
        }
        return Request.RUN;
    }

    private static String explain(ParameterException problem) {
        String message = String.valueOf(problem.getMessage());
        if (problem instanceof CommandLine.UnmatchedArgumentException unknown && unknown.isUnknownOption()) {
            List<String> similar = unknown.getSuggestions();
            return message
                    + (similar.isEmpty() || similar.size() > 3
                            ? "."
                            : "; did you mean " + String.join(" or ", similar) + "?");
        }
        return message + ".";
    }

    private static CommandSpec described(String name) {
        Command command = Commands.create(name);
        CommandSpec spec = new Syntax(name, command.options).spec;
        List<String> examples = new ArrayList<>();
        for (String example : command.examples) {
            examples.add("  offbox " + literal(example));
        }
        spec.parser().separator(" ");
        if (name.equals(Commands.WINDOW)) {
            spec.usageMessage()
                    .customSynopsis("offbox [OPTIONS] [FILE [FILE2]]", "       offbox COMMAND [OPTIONS] ...");
        }
        spec.usageMessage()
                .description(literal(command.summary))
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(HELP_WIDTH)
                .longOptionsMaxWidth(OPTION_COLUMN_WIDTH)
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading(examples.isEmpty() ? "" : "%nExamples:%n")
                .footer(examples.toArray(new String[0]));
        return spec;
    }

    private static ArgSpec named(Option option) {
        OptionSpec.Builder builder = OptionSpec.builder(option.names.toArray(new String[0]))
                .description(literal(option.explanation()))
                .required(option.required)
                .hidden(option.hidden);
        if (option.kind == Option.Kind.FLAG) {
            return builder.type(boolean.class).arity("0").build();
        }
        if (!option.choices.isEmpty()) {
            builder.completionCandidates(option.choices);
        }
        return builder.paramLabel(option.label).type(type(option)).arity("1").build();
    }

    private ArgSpec positional(Option option) {
        if (option.repeatable && option.kind == Option.Kind.TEXT) {
            spec.parser().stopAtPositional(spec.positionalParameters().isEmpty());
        }
        int index = spec.positionalParameters().size();
        PositionalParamSpec.Builder builder = PositionalParamSpec.builder()
                .index(option.repeatable ? index + "..*" : Integer.toString(index))
                .arity((option.required ? "1.." : "0..") + (option.repeatable ? "*" : "1"))
                .required(option.required)
                .paramLabel(option.label)
                .description(literal(option.explanation()))
                .type(type(option));
        if (!option.choices.isEmpty()) {
            builder.completionCandidates(option.choices);
        }
        return builder.build();
    }

    private static Class<?> type(Option option) {
        if (option.kind == Option.Kind.PATH) {
            return option.repeatable ? Path[].class : Path.class;
        }
        return option.repeatable ? String[].class : String.class;
    }

    /** Picocli reads help text as a format string. */
    private static String literal(String text) {
        return text.replace("%", "%%");
    }
}
