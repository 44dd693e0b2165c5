package offbox.cli.options;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the command lines that need no thought: whole option names, each value a word of its own, nothing amiss. All
 * others go to {@link Syntax}, whose library takes a fifth of the time of a command on a small recording to start.
 */
public final class PlainArguments {
    private PlainArguments() {}

    /** Gives the options their values, or leaves them alone and returns false. */
    public static boolean read(Options options, List<String> arguments) {
        List<Option> used = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String word = words.next();
            Option option = isName(word) ? options.named(word) : nextPositional(options, used);
            if (option == null || (!option.repeatable && used.contains(option))) {
                return false;
            }
            String value = option.kind == Option.Kind.FLAG ? "" : word;
            if (isName(value)) {
                value = words.hasNext() ? words.next() : word;
            }
            if (isName(value)) {
                return false;
            }
            used.add(option);
            values.add(value);
        }
        for (Option option : options.declared) {
            if (option.required && !used.contains(option)) {
                return false;
            }
        }
        for (int at = 0; at < used.size(); at++) {
            used.get(at).accept(values.get(at));
        }
        options.given.addAll(used);
        return true;
    }

    private static boolean isName(String word) {
        return word.length() > 1 && word.charAt(0) == '-';
    }

    /** Null also for one that takes all the remaining words. */
    private static @Nullable Option nextPositional(Options options, List<Option> used) {
        for (Option option : options.declared) {
            if (option.names.isEmpty() && !used.contains(option)) {
                return option.repeatable ? null : option;
            }
        }
        return null;
    }
}
