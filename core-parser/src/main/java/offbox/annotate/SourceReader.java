package offbox.annotate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import offbox.diagnostics.Diagnostic;
import offbox.text.TextInput;
import org.jspecify.annotations.Nullable;

/** Joins the text of a source file with the costs of its lines. */
final class SourceReader {
    private static final int LARGEST_FILE = 32 << 20;
    private static final int TAB_WIDTH = 4;
    static final String REMEDY = "Give the folder with the sources that were built: --source DIR.";

    private SourceReader() {}

    /** @param charges has every line with code */
    static SourceFile read(String path, @Nullable Path file, NavigableMap<Integer, Charge> charges) {
        return read(path, file, texts -> charges);
    }

    private static SourceFile read(
            String path, @Nullable Path file, Function<List<String>, NavigableMap<Integer, Charge>> chargesIn) {
        if (file == null) {
            return withoutText(path, chargesIn.apply(List.of()), path + " was not found");
        }
        List<String> texts;
        try {
            texts = textOf(file).lines().map(SourceReader::withoutTabs).toList();
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            return withoutText(path, chargesIn.apply(List.of()), file + " cannot be read (" + reason + ")");
        }
        NavigableMap<Integer, Charge> charges = chargesIn.apply(texts);
        if (charges.lastKey() > texts.size()) {
            return withoutText(
                    path, charges, file + " is not the file that was built: it ends before line " + charges.lastKey());
        }
        List<SourceFile.Line> lines = new ArrayList<>(texts.size());
        for (String text : texts) {
            int number = lines.size() + 1;
            lines.add(new SourceFile.Line(
                    number, text, charges.containsKey(number), charges.getOrDefault(number, Charge.NONE)));
        }
        return new SourceFile(path, file, lines, null);
    }

    /** For a Python function, whose whole cost stands at its definition. */
    static SourceFile readDefinition(String path, @Nullable Path file, String function, Charge charge) {
        return read(path, file, texts -> new TreeMap<>(Map.of(PythonDefinitions.lineOf(function, texts), charge)));
    }

    private static SourceFile withoutText(String path, NavigableMap<Integer, Charge> charges, String cause) {
        List<SourceFile.Line> lines = new ArrayList<>();
        charges.forEach((number, charge) -> lines.add(new SourceFile.Line(number, null, true, charge)));
        return new SourceFile(
                path,
                null,
                lines,
                Diagnostic.warning(Diagnostic.Topic.SYMBOLS, cause + ", so its lines have no text.", REMEDY));
    }

    private static String textOf(Path file) throws IOException {
        byte[] bytes;
        // A file that claims to be empty may be one of /proc, whose reading blocks.
        try (InputStream in = Files.size(file) == 0 ? InputStream.nullInputStream() : Files.newInputStream(file)) {
            bytes = in.readNBytes(LARGEST_FILE + 1);
        }
        if (bytes.length > LARGEST_FILE) {
            throw new IOException("it is larger than " + (LARGEST_FILE >> 20) + " MiB");
        }
        String text = TextInput.text(bytes);
        if (text.indexOf('\0') >= 0) {
            throw new IOException("it is not text");
        }
        return text;
    }

    private static String withoutTabs(String line) {
        if (line.indexOf('\t') < 0) {
            return line;
        }
        StringBuilder spaced = new StringBuilder();
        for (int at = 0; at < line.length(); at++) {
            char c = line.charAt(at);
            spaced.append(c == '\t' ? " ".repeat(TAB_WIDTH - spaced.length() % TAB_WIDTH) : c);
        }
        return spaced.toString();
    }
}
