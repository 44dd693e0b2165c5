package offbox.load.speedscope;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.regex.Pattern;
import offbox.bytes.Bytes;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.load.imported.UnitlessCounts;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.TextHead;
import offbox.load.input.Workers;
import offbox.profile.Profile;
import offbox.text.TextInput;

/** Reads speedscope's JSON. Each of its profiles becomes a thread, and each kind of unit an event. */
public final class SpeedscopeImporter implements Importer {
    private static final Pattern SIGNS = Pattern.compile(
            "speedscope\\.app\\\\?/file-format-schema|\"shared\"\\s*:\\s*\\{\\s*\"frames\"|\"type\"\\s*:\\s*\"(sampled|evented)\"");
    private static final int TAIL_BYTES = 4096;

    @Override
    public boolean recognizes(Bytes content) {
        String head = TextHead.of(content);
        return head.stripLeading().startsWith("{")
                && (SIGNS.matcher(head).find()
                        || SIGNS.matcher(TextHead.of(content.slice(
                                        Math.max(0, content.size() - TAIL_BYTES),
                                        Math.min(content.size(), TAIL_BYTES))))
                                .find());
    }

    @Override
    public Profile read(Input input, Bytes content, LoadOptions options, Workers workers) throws IOException {
        try (InputStream in = Files.newInputStream(input.file())) {
            return new SpeedscopeFile(input.name(), content.size(), workers.progress()).read(TextInput.utf8(in));
        } catch (MalformedException e) {
            throw new InputException(
                    input.name() + " is a speedscope profile that is damaged or cut off (" + e.getMessage()
                            + "); copy or export it again.",
                    e);
        } catch (ArithmeticException e) {
            throw UnitlessCounts.overflow(input.name(), e);
        }
    }
}
