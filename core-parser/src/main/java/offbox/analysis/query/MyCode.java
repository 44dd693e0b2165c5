package offbox.analysis.query;

import java.util.ArrayList;
import java.util.List;

/**
 * Asks that other people's frames give their cost to the nearest caller of the user's own.
 *
 * @param mine regular expressions for binaries and source paths that count as the user's, whatever else says so
 * @param notMine the same for those that do not; {@code mine} wins
 * @param unfolded functions under which other people's frames show all the same
 */
public record MyCode(List<String> mine, List<String> notMine, List<FunctionRef> unfolded) {
    public static final MyCode UNCORRECTED = new MyCode(List.of(), List.of(), List.of());

    public MyCode {
        mine = List.copyOf(mine);
        notMine = List.copyOf(notMine);
        unfolded = List.copyOf(unfolded);
    }

    /** Counts one binary or source file as the user's, or not, in place of what was said of it before. */
    public MyCode counting(String path, boolean asMine) {
        String regex = "^" + literally(path) + "$";
        return new MyCode(toggled(mine, regex, asMine), toggled(notMine, regex, !asMine), unfolded);
    }

    public MyCode unfolding(FunctionRef function, boolean open) {
        return new MyCode(mine, notMine, toggled(unfolded, function, open));
    }

    public boolean isCorrected() {
        return !mine.isEmpty() || !notMine.isEmpty();
    }

    /** A regular expression that finds this text. It is easier to read than one from {@code Pattern.quote}. */
    public static String literally(String text) {
        return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0");
    }

    List<String> flags() {
        List<String> flags = new ArrayList<>(List.of("--my-code"));
        mine.forEach(regex -> flags.add("--mine=" + regex));
        notMine.forEach(regex -> flags.add("--not-mine=" + regex));
        unfolded.forEach(function -> flags.add("--unfold=" + function.text()));
        return flags;
    }

    private static <T> List<T> toggled(List<T> items, T item, boolean present) {
        List<T> changed = new ArrayList<>(items);
        changed.remove(item);
        if (present) {
            changed.add(item);
        }
        return changed;
    }
}
