package offbox.cli;

import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.options.UsageException;
import org.jspecify.annotations.Nullable;

/** Rewrites what people are used to typing to perf report and perf annotate as Offbox's own options. */
final class PerfHabits {
    private static final String DEFAULT_INPUT = "perf.data";

    /** What Offbox does without being asked. */
    private static final Set<String> NEEDLESS = Set.of(
            "--stdio",
            "--stdio2",
            "-f",
            "--force",
            "-n",
            "--show-nr-samples",
            "--show-total-period",
            "--inline",
            "--demangle",
            "--no-pager");

    private static final Map<String, String> RENAMED = Map.of(
            "-c",
            "--comm",
            "--comms",
            "--comm",
            "-C",
            "--cpu",
            "-k",
            "--vmlinux",
            "-M",
            "--syntax",
            "--disassembler-style",
            "--syntax");

    private final String command;
    private final Options options;
    private final Deque<String> rest;
    private final List<String> named = new ArrayList<>();
    private final List<String> positional = new ArrayList<>();
    private @Nullable String callGraph;

    private PerfHabits(String command, Options options, List<String> arguments) {
        this.command = command;
        this.options = options;
        rest = new ArrayDeque<>(arguments);
    }

    /** Leaves alone the commands that read no recording, and every option that the command has itself. */
    static List<String> translate(String command, Options options, List<String> arguments) {
        List<Option> parameters = options.declared.stream()
                .filter(option -> option.names.isEmpty())
                .toList();
        if (parameters.isEmpty() || parameters.get(0).kind != Option.Kind.PATH || arguments.contains("--")) {
            return arguments;
        }
        return new PerfHabits(command, options, arguments)
                .translate(parameters.stream().filter(option -> option.required).count());
    }

    /** What Offbox has in place of one of perf's commands, or null. */
    static @Nullable String inPlaceOf(String perfCommand) {
        return switch (perfCommand) {
            case "script" -> "offbox samples FILE, or offbox export FILE --to perf-script -o -";
            case "archive" -> "offbox pack FILE";
            case "trace" -> "offbox syscalls FILE";
            case "sched" -> "offbox waits FILE";
            case "evlist" -> "offbox info FILE";
            default -> null;
        };
    }

    private List<String> translate(long required) {
        while (!rest.isEmpty()) {
            String word = rest.remove();
            if (word.length() < 2 || word.charAt(0) != '-') {
                positional.add(word);
            } else {
                option(word);
            }
        }
        if (callGraph != null) {
            named.addAll(treeOptions(callGraph));
        }
        supplyDefaultInputs(required);
        positional.addAll(named);
        return positional;
    }

    private void option(String word) {
        int end = word.startsWith("--") ? (word + "=").indexOf('=') : 2;
        String name = word.substring(0, end);
        String attached = word.substring(word.startsWith("=", end) ? end + 1 : end);
        Option own = options.named(name);
        if (own != null) {
            named.add(word);
            if (own.kind != Option.Kind.FLAG && word.equals(name) && !rest.isEmpty()) {
                named.add(rest.remove());
            }
        } else if (NEEDLESS.contains(name) && !name.startsWith("--") && !attached.isEmpty()) {
            rest.push("-" + attached);
        } else if (!NEEDLESS.contains(name) && !accept(name, attached)) {
            refuse(name);
            named.add(word);
        }
    }

    private boolean accept(String name, String attached) {
        String renamed = RENAMED.get(name);
        if (renamed != null && options.named(renamed) != null) {
            named.add(renamed + "=" + value(name, attached));
        } else if (name.equals("-i") || name.equals("--input")) {
            positional.add(0, value(name, attached));
        } else if (command.equals("annotate") && (name.equals("-s") || name.equals("--symbol"))) {
            positional.add(value(name, attached));
        } else if (command.equals("report") && (name.equals("-g") || name.equals("--call-graph"))) {
            boolean hasMode = attached.isEmpty()
                    && !rest.isEmpty()
                    && rest.element().matches("(graph|flat|fractal|folded|none|caller|callee|[0-9.]+)(,.*)?");
            callGraph = hasMode ? rest.remove() : attached;
        } else if (command.equals("report") && (name.equals("-G") || name.equals("--inverted"))) {
            callGraph = "caller";
        } else {
            return false;
        }
        return true;
    }

    private String value(String name, String attached) {
        if (attached.isEmpty() && rest.isEmpty()) {
            throw new UsageException(name + " needs a value.");
        }
        return attached.isEmpty() ? rest.remove() : attached;
    }

    /** As in perf, the tree starts at the callers, or with --no-children at the callees. */
    private List<String> treeOptions(String mode) {
        List<String> parts = List.of(mode.split(",", -1));
        if (parts.contains("none")) {
            return List.of();
        }
        if (parts.contains("folded")) {
            throw new UsageException("For perf's -g folded, use offbox fold FILE.");
        }
        boolean callees = parts.contains("callee") || (!parts.contains("caller") && named.contains("--no-children"));
        List<String> tree = new ArrayList<>(List.of(callees ? "--reverse" : "--tree"));
        tree.removeAll(named);
        if (named.stream().noneMatch(word -> word.startsWith("--percent-limit"))) {
            parts.stream()
                    .filter(part -> part.matches("[0-9.]+"))
                    .findFirst()
                    .ifPresent(least -> tree.add("--percent-limit=" + least));
        }
        return tree;
    }

    private static void refuse(String name) {
        String instead = switch (name) {
            case "-d", "--dsos" ->
                "offbox report --sort dso, which ranks the binaries; the plain report names each function's binary";
            case "-S", "--symbol-filter" -> "--focus REGEX";
            case "-t", "--field-separator", "-F", "--fields" -> "--format csv or --format json";
            case "--header", "--header-only", "-I", "--show-info" -> "offbox info FILE";
            case "--tui", "--gtk" -> "offbox FILE, which opens the window";
            case "-T", "--threads" -> "offbox report --sort tid";
            case "-g", "--call-graph" -> "offbox report --tree";
            default -> null;
        };
        if (instead != null) {
            throw new UsageException("For perf's " + name + ", use " + instead + ".");
        }
    }

    /** A lone word that names a file is the recording, and not a function. */
    private void supplyDefaultInputs(long required) {
        if (!new File(DEFAULT_INPUT).exists()) {
            return;
        }
        if (command.equals("diff")) {
            if (positional.isEmpty() && new File(DEFAULT_INPUT + ".old").exists()) {
                positional.addAll(List.of(DEFAULT_INPUT + ".old", DEFAULT_INPUT));
            }
        } else if (positional.size() + 1 == required
                && positional.stream().noneMatch(word -> word.equals("-") || isData(new File(word)))) {
            positional.add(0, DEFAULT_INPUT);
        }
    }

    /** A program often lies beside its recording, and has a function of its own name. */
    private static boolean isData(File file) {
        return file.isFile() && file.getName().contains(".");
    }
}
