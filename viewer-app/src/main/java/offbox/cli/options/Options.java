package offbox.cli.options;

import java.util.ArrayList;
import java.util.List;
import offbox.export.Format;
import org.jspecify.annotations.Nullable;

/**
 * The options of one command, in the order of its help. They are declared by calls and not by annotations, whose
 * reflection would cost more than opening a small recording.
 */
public final class Options {
    public final List<Option> declared = new ArrayList<>();
    /** Each use of a named option, in the order of the command line. */
    public final List<Option> given = new ArrayList<>();

    public Option flag(String name, String description) {
        return add(new Option(Option.Kind.FLAG, "", description).alias(name));
    }

    public Option text(String name, String label, String description) {
        return add(new Option(Option.Kind.TEXT, label, description).alias(name));
    }

    public Option path(String name, String label, String description) {
        return add(new Option(Option.Kind.PATH, label, description).alias(name));
    }

    /** The help lists the choices after the description. */
    public Option choice(String name, List<String> choices, String description) {
        Option option = text(name, "NAME", description);
        option.choices = choices;
        return option;
    }

    public Option choice(String name, Enum<?>[] choices, String description) {
        List<String> spellings = new ArrayList<>();
        for (Enum<?> constant : choices) {
            spellings.add(Option.spelling(constant));
        }
        return choice(name, spellings, description);
    }

    /** A positional parameter that is a path. It is required unless made {@link Option#optional}. */
    public Option file(String label, String description) {
        return add(new Option(Option.Kind.PATH, label, description).required());
    }

    /** Any other positional parameter. After the first word of a repeatable one, options are its words too. */
    public Option word(String label, String description) {
        return add(new Option(Option.Kind.TEXT, label, description).required());
    }

    /** Read it with {@code choice(Format.TEXT)}. */
    public Option format() {
        return choice("--format", List.of("text", "json", "csv"), "How to print the result; the default is text.");
    }

    /** As {@link #format}, for a result that suits the comment of a pull request. */
    public Option formatOrMarkdown() {
        return choice("--format", Format.values(), "How to print the result; the default is text.");
    }

    public Option output(String description) {
        return path("-o", "OUT", description).alias("--output");
    }

    /** Puts the options declared since there were {@code count} into a section. */
    public void fileSince(int count, Option.Section section) {
        for (Option option : declared.subList(count, declared.size())) {
            option.section = section;
        }
    }

    /** Those that help lists in a section. */
    public List<Option> listedIn(Option.Section section) {
        return declared.stream()
                .filter(option -> option.section == section && !option.hidden)
                .toList();
    }

    public @Nullable Option named(String name) {
        for (Option option : declared) {
            if (option.names.contains(name)) {
                return option;
            }
        }
        return null;
    }

    private Option add(Option option) {
        declared.add(option);
        return option;
    }
}
