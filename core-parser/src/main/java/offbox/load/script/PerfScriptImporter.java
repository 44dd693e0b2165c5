package offbox.load.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import offbox.bytes.Bytes;
import offbox.load.imported.ByteLines;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.TextHead;
import offbox.load.input.Workers;
import offbox.profile.Profile;

/** Reads the text of perf script, with whichever fields it was printed. */
public final class PerfScriptImporter implements Importer {
    private static final int LINES_LOOKED_AT = 20;

    /** What is left of a sample without its event, time and stack: perf pads the thread's name to 16 columns. */
    private static final Pattern BARE_FIELDS =
            Pattern.compile(" (?=.{15} +\\d)[^;]{15} +\\d+(/\\d+)?( +\\[\\d+])?( +\\d+)? *");

    private static final Pattern FRAME =
            Pattern.compile("\t *\\p{XDigit}{1,16}( .*)?| *\\p{XDigit}{1,16} .*\\(.*\\) *");

    @Override
    public boolean recognizes(Bytes content) {
        String head = TextHead.of(content);
        List<String> lines = linesOf(head);
        ScriptHeading heading = new ScriptHeading();
        int bare = 0;
        for (int index = 0; index < lines.size(); index++) {
            byte[] line = lines.get(index).stripTrailing().getBytes(UTF_8);
            boolean headed = heading.parse(line, 0, line.length);
            boolean hasStack = index + 1 < lines.size()
                    && FRAME.matcher(lines.get(index + 1)).matches();
            if (hasStack
                    ? headed || heading.hasIds || lines.get(index + 1).startsWith("\t  ")
                    : headed
                            && heading.hasIds
                            && (heading.hasTime || lines.get(index).startsWith(" "))) {
                return true;
            }
            bare += BARE_FIELDS.matcher(lines.get(index)).matches() ? 1 : 0;
        }
        return lines.isEmpty() ? head.contains("# perf version") : bare == lines.size();
    }

    private static List<String> linesOf(String head) {
        return head.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .limit(LINES_LOOKED_AT)
                .toList();
    }

    @Override
    public Profile read(Input input, Bytes content, LoadOptions options, Workers workers) throws IOException {
        try (ByteLines lines = new ByteLines(input.file(), input.name(), workers.progress())) {
            return new ScriptReader(lines, input.name()).read();
        }
    }
}
