package offbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The files in test-support/golden: command lines, each with what it prints. This class needs only the application's
 * jars, so that CI can run it on the runtimes of other platforms.
 */
public final class Transcripts {
    private static final String PROMPT = "$ offbox ";

    /** Longer output is pinned by its start and its checksum. */
    private static final int SHOWN_CHARACTERS = 2400;

    private static final Pattern EXAMPLE_PATH = Pattern.compile("examples\\\\[\\w.\\\\]+");
    private static final Pattern SUGGESTED_COMMAND = Pattern.compile("(?m)^ +offbox .* FILE$");

    private Transcripts() {}

    /** Takes the checkout, and a folder into which it writes each golden file as this platform prints it. */
    public static void main(String[] arguments) throws IOException {
        Path checkout = Path.of(arguments[0]).toAbsolutePath();
        for (Path file : in(checkout)) {
            Files.writeString(Path.of(arguments[1]).resolve(file.getFileName()), replay(checkout, file));
        }
    }

    static List<Path> in(Path checkout) throws IOException {
        try (Stream<Path> files = Files.list(checkout.resolve("test-support/golden"))) {
            return files.sorted().toList();
        }
    }

    static String replay(Path checkout, Path file) throws IOException {
        return Files.readString(file)
                .lines()
                .filter(line -> line.startsWith(PROMPT))
                .map(line -> transcript(checkout, line))
                .collect(Collectors.joining());
    }

    private static String transcript(Path checkout, String line) {
        List<String> arguments = new ArrayList<>();
        for (String word : line.substring(PROMPT.length()).split(" ", -1)) {
            arguments.add(word.startsWith("examples/") ? checkout.resolve(word).toString() : word);
        }
        arguments.add("--no-host");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(arguments, out, err);
        return line + "\n" + shortened(portable(checkout, out)) + portable(checkout, err)
                + (status == 0 ? "" : "[exit status " + status + "]\n") + "\n";
    }

    /** Without what rightly differs between platforms: the slashes of paths, and the quotes of a suggested command. */
    private static String portable(Path checkout, ByteArrayOutputStream printed) {
        String text = printed.toString(UTF_8).replace(checkout + File.separator, "");
        text = EXAMPLE_PATH.matcher(text).replaceAll(path -> path.group().replace('\\', '/'));
        return SUGGESTED_COMMAND
                .matcher(text)
                .replaceAll(line -> Matcher.quoteReplacement(line.group().replaceAll("['\"]", "")));
    }

    private static String shortened(String output) {
        if (output.length() <= SHOWN_CHARACTERS) {
            return output;
        }
        CRC32 checksum = new CRC32();
        checksum.update(output.getBytes(UTF_8));
        return output.substring(0, SHOWN_CHARACTERS) + "\n[" + output.length() + " characters in all, CRC-32 "
                + Long.toHexString(checksum.getValue()) + "]\n";
    }
}
