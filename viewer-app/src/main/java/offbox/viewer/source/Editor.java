package offbox.viewer.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.annotate.Executables;
import offbox.diagnostics.InputException;
import org.jspecify.annotations.Nullable;

/**
 * Opens a line in the user's editor. No shell and no "open with the default program" is involved: a recording chooses
 * the file's name, and the default program of some files runs them.
 */
final class Editor {
    private static final String FILE = "{file}";
    private static final String LINE = "{line}";
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

    /** Editors with a window of their own and how they take a line, in the order in which they are looked for. */
    private static final List<Map.Entry<List<String>, String>> WINDOWED = List.of(
            Map.entry(List.of("code", "codium", "cursor"), "--goto {file}:{line}"),
            Map.entry(List.of("zed", "subl", "qtcreator"), "{file}:{line}"),
            Map.entry(List.of("clion", "idea", "kate", "kwrite", "geany"), "--line {line} {file}"),
            Map.entry(List.of("gnome-text-editor", "gedit", "xed", "pluma", "gvim", "mvim", "emacs"), "+{line} {file}"),
            Map.entry(List.of("notepad++"), "-n{line} {file}"));

    private static final List<String> TERMINALS = List.of("x-terminal-emulator", "konsole", "alacritty", "xterm");

    private final Map<String, String> environment;
    private final String system;

    /** @param system as the property os.name */
    Editor(Map<String, String> environment, String system) {
        this.environment = environment;
        this.system = system;
    }

    /** @throws InputException if there is no editor, or it does not start */
    void open(Path file, int line) {
        List<String> command = command(file, line);
        try {
            new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .getOutputStream()
                    .close();
        } catch (IOException e) {
            throw new InputException(command.get(0) + " did not start; check OFFBOX_EDITOR.", e);
        }
    }

    List<String> command(Path file, int line) {
        List<String> template = template();
        if (template == null) {
            throw new InputException(
                    "No editor was found. Set OFFBOX_EDITOR, for example to: code --goto {file}:{line}");
        }
        return template.stream()
                .map(word -> word.replace(LINE, Integer.toString(line))
                        .replace(FILE, file.toAbsolutePath().toString()))
                .toList();
    }

    private @Nullable List<String> template() {
        String own = environment.getOrDefault("OFFBOX_EDITOR", "");
        if (own.contains(FILE)) {
            return located(words(own));
        }
        List<String> choices = new ArrayList<>(
                List.of(own, environment.getOrDefault("VISUAL", ""), environment.getOrDefault("EDITOR", "")));
        WINDOWED.forEach(editors -> choices.addAll(editors.getKey()));
        for (String choice : choices) {
            List<String> command = located(words(choice));
            List<String> complete = command == null ? null : withArguments(command);
            if (complete != null) {
                return complete;
            }
        }
        if (system.startsWith("Mac")) {
            return located(List.of("open", "-t", FILE));
        }
        return system.startsWith("Windows") ? located(List.of("notepad", FILE)) : null;
    }

    /** An editor that is not known to have a window gets a terminal. */
    private @Nullable List<String> withArguments(List<String> command) {
        String name = String.valueOf(Path.of(command.get(0)).getFileName())
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.exe$", "");
        List<String> complete = new ArrayList<>(command);
        for (Map.Entry<List<String>, String> editors : WINDOWED) {
            if (editors.getKey().contains(name)) {
                complete.addAll(words(editors.getValue()));
                return complete;
            }
        }
        for (String terminal : TERMINALS) {
            List<String> prefix = located(List.of(terminal, "-e"));
            if (prefix != null) {
                complete.addAll(0, prefix);
                complete.addAll(List.of("+" + LINE, FILE));
                return complete;
            }
        }
        return null;
    }

    private @Nullable List<String> located(List<String> command) {
        Path program = command.isEmpty() ? null : Executables.find(command.get(0), environment);
        if (program == null) {
            return null;
        }
        List<String> located = new ArrayList<>(command);
        located.set(0, program.toString());
        return located;
    }

    private static List<String> words(String command) {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(command); word.find(); ) {
            words.add(word.group(3) != null ? word.group(3) : command.substring(word.start() + 1, word.end() - 1));
        }
        return words;
    }
}
