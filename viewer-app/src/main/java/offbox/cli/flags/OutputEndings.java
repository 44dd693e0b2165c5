package offbox.cli.flags;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import offbox.cli.options.Option;
import offbox.cli.options.UsageException;

/** Keeps a command from writing its format under a name that promises another. */
public final class OutputEndings {
    private static final String PICTURE = "write an .svg, and convert it with a program such as rsvg-convert";
    private static final String EXPORT = "offbox export writes that format";

    /** What to do instead, by ending. */
    private static final Map<String, String> KNOWN = Map.of(
            ".png .jpg .jpeg .gif .webp .pdf",
            PICTURE,
            ".svg",
            "offbox flamegraph writes that format",
            ".offbox .html .pb.gz .pprof .json .speedscope",
            EXPORT,
            ".zip .7z",
            "end it in .tar.zst or .tar.gz");

    private OutputEndings() {}

    /**
     * Throws {@link UsageException} if the output's name ends as another format's does.
     *
     * @param written what the command writes: "a flame graph as SVG"
     * @param own the endings that fit it
     */
    public static void check(Option output, String written, String... own) {
        String name = output.text("").toLowerCase(Locale.ROOT);
        KNOWN.forEach((endings, remedy) -> {
            for (String ending : endings.split(" ", -1)) {
                if (name.endsWith(ending) && !List.of(own).contains(ending)) {
                    throw new UsageException(
                            "This command writes " + written + ", which is no " + ending + " file; " + remedy + ".");
                }
            }
        });
    }
}
