package offbox.cli;

import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An option or a positional parameter, and what the user gave for it. Reading a malformed value is a usage error. */
final class Option {
    enum Kind {
        FLAG,
        TEXT,
        PATH
    }

    /** Where help and the man page list it. */
    enum Section {
        OWN,
        SYMBOLS,
        ONE_SIDE,
        QUERY
    }

    /** Empty for a positional parameter. */
    final List<String> names = new ArrayList<>();

    final Kind kind;
    final String label;
    String description;
    List<String> choices = List.of();
    Section section = Section.OWN;
    boolean repeatable;
    boolean required;
    boolean hidden;

    private final List<String> values = new ArrayList<>();

    Option(Kind kind, String label, String description) {
        this.kind = kind;
        this.label = label;
        this.description = description;
    }

    /** How an enum constant is spelled on the command line: PERF_SCRIPT is "perf-script". */
    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Option alias(String name) {
        names.add(name);
        return this;
    }

    /** It may be given several times. A positional parameter then takes all that are left. */
    Option repeatable() {
        repeatable = true;
        return this;
    }

    Option required() {
        required = true;
        return this;
    }

    Option optional() {
        required = false;
        return this;
    }

    /** It works, but the help does not list it. */
    Option hidden() {
        hidden = true;
        return this;
    }

    /** The description, with its choices and whether it repeats. */
    String explanation() {
        return description
                + (choices.isEmpty() ? "" : " One of " + String.join(", ", choices) + ".")
                + (repeatable && !names.isEmpty() ? " Repeatable." : "");
    }

    String name() {
        return names.isEmpty() ? label : names.get(0);
    }

    void accept(String value) {
        if (!choices.isEmpty() && !choices.contains(value)) {
            throw invalid(value, "one of " + String.join(", ", choices));
        }
        values.add(value);
    }

    boolean isSet() {
        return !values.isEmpty();
    }

    @Nullable
    String text() {
        return isSet() ? values.get(values.size() - 1) : null;
    }

    String text(String otherwise) {
        String text = text();
        return text == null ? otherwise : text;
    }

    List<String> texts() {
        return List.copyOf(values);
    }

    /** The values of all its uses, each split at commas. */
    List<String> items() {
        List<String> items = new ArrayList<>();
        for (String value : values) {
            for (String item : value.split(",", -1)) {
                items.add(item.strip());
            }
        }
        return items;
    }

    @Nullable
    Path path() {
        return isSet() ? requiredPath() : null;
    }

    /** Of an option that is required, or known to be set. */
    Path requiredPath() {
        return paths().get(values.size() - 1);
    }

    List<Path> paths() {
        List<Path> paths = new ArrayList<>();
        for (String value : values) {
            if (value.isEmpty()) {
                throw invalid(value, "a path");
            }
            try {
                paths.add(Path.of(value));
            } catch (InvalidPathException e) {
                throw invalid(value, "a path that this system and its locale can spell");
            }
        }
        return paths;
    }

    int integer(int otherwise, int min, int max) {
        String text = text();
        return text == null ? otherwise : integerOf(text, min, max);
    }

    /** How many rows to print, where 0 and no value mean all. */
    int limit() {
        int limit = integer(0, 0, Integer.MAX_VALUE);
        return limit == 0 ? Integer.MAX_VALUE : limit;
    }

    int integerOf(String text, int min, int max) {
        String wanted = "a whole number from " + min + (max == Integer.MAX_VALUE ? " up" : " to " + max);
        try {
            int number = Integer.parseInt(text);
            if (number < min || number > max) {
                throw invalid(text, wanted);
            }
            return number;
        } catch (NumberFormatException e) {
            throw invalid(text, wanted);
        }
    }

    /** A finite number that is not negative. */
    double number(double otherwise) {
        String text = text();
        if (text == null) {
            return otherwise;
        }
        double number = numberOf(text);
        if (number < 0) {
            throw invalid(text, "a number from 0 up");
        }
        return number;
    }

    double numberOf(String text) {
        try {
            double number = new BigDecimal(text).doubleValue();
            if (Double.isInfinite(number)) {
                throw invalid(text, "a smaller number");
            }
            return number;
        } catch (NumberFormatException e) {
            throw invalid(text, "a number");
        }
    }

    /** Of an option made by {@link Options#choice(String, Enum[], String)}. */
    <E extends Enum<E>> E choice(E otherwise) {
        for (E constant : isSet() ? List.of(otherwise.getDeclaringClass().getEnumConstants()) : List.<E>of()) {
            if (spelling(constant).equals(text())) {
                return constant;
            }
        }
        return otherwise;
    }

    UsageException invalid(String value, String wanted) {
        return new UsageException(name() + " takes " + wanted + ", not \"" + value + "\".");
    }
}
