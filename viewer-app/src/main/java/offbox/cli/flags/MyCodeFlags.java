package offbox.cli.flags;

import java.util.List;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.MyCode;
import offbox.analysis.tree.FunctionSearch;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import org.jspecify.annotations.Nullable;

/** The options that say which code is the user's own. */
public final class MyCodeFlags {
    private final Option only;
    private final Option mine;
    private final Option notMine;
    private final Option unfolded;

    public MyCodeFlags(Options options) {
        only = options.flag(
                "--my-code",
                "Give the cost of the kernel, system libraries, runtimes and standard libraries to the nearest caller of your own.");
        mine = options.text("--mine", "REGEX", "Binaries or source paths that count as yours; it implies --my-code.")
                .repeatable();
        notMine = options.text("--not-mine", "REGEX", "Binaries or source paths that do not; it implies --my-code.")
                .repeatable();
        unfolded = options.text(
                        "--unfold", "FUNCTION", "Show other people's frames under this function; it implies --my-code.")
                .repeatable();
    }

    /** Null if none of them is given. */
    public @Nullable MyCode myCode() {
        if (!only.isSet() && !mine.isSet() && !notMine.isSet() && !unfolded.isSet()) {
            return null;
        }
        return new MyCode(
                patterns(mine),
                patterns(notMine),
                unfolded.texts().stream().map(FunctionRef::parse).toList());
    }

    private static List<String> patterns(Option option) {
        for (String regex : option.texts()) {
            String problem = FunctionSearch.problemOf(regex);
            if (problem != null) {
                throw option.invalid(regex, "a regular expression (" + problem + ")");
            }
        }
        return option.texts();
    }
}
