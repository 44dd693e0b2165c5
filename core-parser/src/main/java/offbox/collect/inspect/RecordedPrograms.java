package offbox.collect.inspect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.TargetFiles;
import offbox.sources.TargetPaths;
import org.jspecify.annotations.Nullable;

/**
 * The programs that a recording will be of, as far as can be told beforehand. A command is followed through wrappers
 * such as env and sh -c, and through scripts; nothing is run to find out.
 */
public final class RecordedPrograms {
    private static final Pattern WRAPPER =
            Pattern.compile("(ba|da|a|k|z)?sh|busybox|env|exec|nice|ionice|nohup|setsid|setpriv|setarch|stdbuf"
                    + "|sudo|taskset|time|timeout|chrt|numactl|prlimit|flock|xargs|unshare|hyperfine");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s;|&()<>`\"'=]+");
    private static final Pattern LIBRARY = Pattern.compile("\0(lib(?:jvm|jli|node|python3)[.\\w]*)(?=\0)");
    private static final Pattern FOLDER_VARIABLE = Pattern.compile("^(\\$\\{?\\w+[^/]*)?/");
    private static final int MOST_SCRIPTS_DEEP = 3;
    private static final int MOST_FILES = 40;

    private final Shell shell;
    private final TargetFiles files;
    private final Set<String> seen = new HashSet<>();
    private final Set<String> binaries = new LinkedHashSet<>();
    private final Set<LanguageRuntime> runtimes = EnumSet.noneOf(LanguageRuntime.class);
    private final Map<Integer, LanguageRuntime> runtimeByPid = new TreeMap<>();
    private boolean hasNativeProgram;
    private String enterFolder = "";

    private RecordedPrograms(Shell shell, TargetFiles files) {
        this.shell = shell;
        this.files = files;
    }

    /** {@code enterFolder} is the start of a script that changes to the command's folder. */
    public static RecordedPrograms ofCommand(Shell shell, TargetFiles files, List<String> command, String enterFolder)
            throws IOException {
        RecordedPrograms programs = new RecordedPrograms(shell, files);
        programs.enterFolder = enterFolder;
        if (!command.isEmpty() && programs.follow(command.subList(0, 1), 0)) {
            List<String> words = new ArrayList<>();
            for (String argument : command.subList(1, command.size())) {
                words.add(argument);
                words.addAll(List.of(BETWEEN_WORDS.split(argument, -1)));
            }
            programs.follow(words, 0);
        }
        return programs;
    }

    public static RecordedPrograms ofProcesses(Shell shell, TargetFiles files, List<RunningProcess> processes)
            throws IOException {
        RecordedPrograms programs = new RecordedPrograms(shell, files);
        Map<String, Boolean> isGo = new HashMap<>();
        for (RunningProcess process : processes) {
            if (process.mappedFiles().isEmpty()) {
                continue;
            }
            String program = process.mappedFiles().get(0).path();
            LanguageRuntime runtime = process.mappedFiles().stream()
                    .map(file -> LanguageRuntime.ofFile(file.path()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            if (runtime == null && !isGo.containsKey(program)) {
                String exe = "/proc/" + process.pid() + "/exe";
                isGo.put(program, programs.isGo(exe, files.head(exe)));
            }
            runtime = isGo.getOrDefault(program, false) ? LanguageRuntime.GO : runtime;
            programs.add(program, runtime);
            if (runtime != null) {
                programs.runtimeByPid.put(process.pid(), runtime);
            }
        }
        return programs;
    }

    public Set<LanguageRuntime> runtimes() {
        return runtimes;
    }

    /** Of the processes that have one. */
    public Map<Integer, LanguageRuntime> runtimeByPid() {
        return runtimeByPid;
    }

    /** The paths of the compiled programs, but for wrappers. */
    public List<String> binaries() {
        return List.copyOf(binaries);
    }

    /** Whether one of them has none of the runtimes, and is more than a system tool that a script calls. */
    public boolean hasNativeProgram() {
        return hasNativeProgram;
    }

    /** Looks at the words that name programs or scripts, and tells whether one of those may run its arguments. */
    private boolean follow(List<String> words, int depth) throws IOException {
        boolean wrapper = false;
        for (String path : resolve(words)) {
            if (WRAPPER.matcher(TargetPaths.name(path)).matches()) {
                wrapper = true;
            } else if (seen.size() < MOST_FILES && seen.add(path)) {
                wrapper |= inspect(path, depth);
            }
        }
        return wrapper;
    }

    private boolean inspect(String path, int depth) throws IOException {
        String head = files.head(path);
        LanguageRuntime named = LanguageRuntime.ofFile(path);
        if (head.startsWith("\177ELF")) {
            Matcher library = LIBRARY.matcher(head);
            add(
                    path,
                    named != null
                            ? named
                            : library.find()
                                    ? LanguageRuntime.ofFile(library.group(1))
                                    : isGo(path, head) ? LanguageRuntime.GO : null);
            return false;
        }
        if (named != null) {
            // The script of a version manager, whose own workings would only mislead.
            runtimes.add(named);
            return false;
        }
        boolean script = head.startsWith("#!") || path.endsWith(".sh");
        if (!script || addNamed(head.lines().findFirst().orElse(""))) {
            return false;
        }
        List<String> called = new ArrayList<>();
        for (String line : head.lines()
                .map(String::strip)
                .filter(line -> !line.startsWith("#"))
                .toList()) {
            addNamed(line);
            for (String word : BETWEEN_WORDS.split(line, -1)) {
                if (word.contains("/") || line.startsWith("exec ")) {
                    called.add(word);
                    // "$here/server" and "$(dirname "$0")/server" most likely lie beside the script.
                    called.add(TargetPaths.sibling(
                            path, FOLDER_VARIABLE.matcher(word).replaceFirst("")));
                }
            }
        }
        if (depth < MOST_SCRIPTS_DEEP) {
            follow(called, depth + 1);
        }
        return true;
    }

    /** Adds the runtimes that a line of a script names. "go" is too common a word to count. */
    private boolean addNamed(String line) {
        List<LanguageRuntime> named = BETWEEN_WORDS
                .splitAsStream(line.replace("#!", " ").replaceAll("[{}]|:-", " "))
                .map(LanguageRuntime::ofFile)
                .filter(runtime -> runtime != null && runtime != LanguageRuntime.GO)
                .toList();
        runtimes.addAll(named);
        return !named.isEmpty();
    }

    private void add(String binary, @Nullable LanguageRuntime runtime) {
        binaries.add(binary);
        if (runtime != null) {
            runtimes.add(runtime);
        } else {
            hasNativeProgram |= !binary.matches("(/usr)?/s?bin/.*");
        }
    }

    /** By the note that Go's linker puts first, or else by its mark for the build information. */
    private boolean isGo(String path, String head) throws IOException {
        return head.contains("\4\0\0\0Go\0\0")
                || shell.succeeds("LC_ALL=C grep -qF \"$(printf '\\377') Go buildinf:\" <" + ShellText.word(path));
    }

    /** The absolute paths of the words that name a program on the PATH, or a file. */
    private List<String> resolve(List<String> words) throws IOException {
        List<String> candidates = words.stream()
                .filter(word -> word.matches("[^-\\p{Cntrl}]\\P{Cntrl}*"))
                .distinct()
                .toList();
        String script = "(" + enterFolder + "for word in " + ShellText.line(candidates) + "; do"
                + " file=$(command -v \"$word\") || file=$word; [ -f \"$file\" ] || continue;"
                + " case $file in /*) ;; *) file=$PWD/${file#./};; esac; printf '%s\\n' \"$file\"; done)";
        return candidates.isEmpty() ? List.of() : shell.output(script).lines().toList();
    }
}
