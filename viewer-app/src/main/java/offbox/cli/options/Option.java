package offbox.cli.options;

import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An option or a positional parameter, and what the user gave for it. Reading a malformed value is a usage error. */
public final class Option {
    public enum Kind {
        FLAG,
        TEXT,
        PATH
    }

    /** Where help and the man page list it. */
    public enum Section {
        OWN,
        SYMBOLS,
        ONE_SIDE,
        QUERY
    }

    /** Empty for a positional parameter. */
    public final List<String> names = new ArrayList<>();

    public final Kind kind;
    public final String label;
    public String description;
    public List<String> choices = List.of();
    Section section = Section.OWN;
    public boolean repeatable;
    public boolean required;
    public boolean hidden;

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

    public Option alias(String name) {
        names.add(name);
        return this;
    }

    /** It may be given several times. A positional parameter then takes all that are left. */
    public Option repeatable() {
        repeatable = true;
        return this;
    }

    public Option required() {
        required = true;
        return this;
    }

    public Option optional() {
        required = false;
        return this;
    }

    /** It works, but the help does not list it. */
    public Option hidden() {
        hidden = true;
        return this;
    }

    /** The description, with its choices and whether it repeats. */
    public String explanation() {
        return description
                + (choices.isEmpty() ? "" : " One of " + String.join(", ", choices) + ".")
                + (repeatable && !names.isEmpty() ? " Repeatable." : "");
    }

    public String name() {
        return names.isEmpty() ? label : names.get(0);
    }

    public void accept(String value) {
        if (!choices.isEmpty() && !choices.contains(value)) {
            throw invalid(value, "one of " + String.join(", ", choices));
        }
        values.add(value);
    }

    public boolean isSet() {
        return !values.isEmpty();
    }

    @Nullable
    public String text() {
        return isSet() ? values.get(values.size() - 1) : null;
    }

    public String text(String otherwise) {
        String text = text();
        return text == null ? otherwise : text;
    }

    public List<String> texts() {
        return List.copyOf(values);
    }

    /** The values of all its uses, each split at commas. */
    public List<String> items() {
        List<String> items = new ArrayList<>();
        for (String value : values) {
            for (String item : value.split(",", -1)) {
                items.add(item.strip());
            }
        }
        return items;
    }

    @Nullable
    public Path path() {
        return isSet() ? requiredPath() : null;
    }

    /** Of an option that is required, or known to be set. */
    public Path requiredPath() {
        return paths().get(values.size() - 1);
    }

    public List<Path> paths() {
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

    public int integer(int otherwise, int min, int max) {
        String text = text();
        return text == null ? otherwise : integerOf(text, min, max);
    }

    /** How many rows to print, where 0 and no value mean all. */
    public int limit() {
        int limit = integer(0, 0, Integer.MAX_VALUE);
        return limit == 0 ? Integer.MAX_VALUE : limit;
    }

    public int integerOf(String text, int min, int max) {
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
    public double number(double otherwise) {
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

    public double numberOf(String text) {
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
    public <E extends Enum<E>> E choice(E otherwise) {
        for (E constant : isSet() ? List.of(otherwise.getDeclaringClass().getEnumConstants()) : List.<E>of()) {
            if (spelling(constant).equals(text())) {
                return constant;
            }
        }
        return otherwise;
    }

    public UsageException invalid(String value, String wanted) {
        return new UsageException(name() + " takes " + wanted + ", not \"" + value + "\".");
    }
}
