package offbox.collect.inspect;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;

/**
 * What /proc says of a process. Nothing is known of another user's.
 *
 * @param innerPid its id inside its container, or else {@code pid}
 * @param inContainer its paths start at another root, or lead through other mounts
 * @param catchesQuit it has a handler for SIGQUIT
 * @param mappedFiles those with code, by address, so that the program comes first
 */
public record RunningProcess(
        int pid, int innerPid, boolean inContainer, boolean catchesQuit, List<MappedFile> mappedFiles) {
    private static final String SCRIPT = """
            for pid in %s; do [ -d /proc/$pid ] || continue; echo "pid $pid"
                [ ! -e /proc/$pid/root/ ] || { [ /proc/$pid/root -ef / ] && [ /proc/$pid/ns/mnt -ef /proc/$$/ns/mnt ]; } || echo container
                for file in status maps; do
                    cat /proc/$pid/$file || while IFS= read -r line; do printf '%%s\\n' "$line"; done </proc/$pid/$file
                done
            done""";

    private static final Pattern CODE =
            Pattern.compile("0*(\\p{XDigit}+)-0*(\\p{XDigit}+) ..x. \\S+ \\S+ \\d+ +(/.*?)( \\(deleted\\))?");
    private static final int SIGQUIT_BIT = 2;

    /** A file with code; {@code range} is its name in /proc/PID/map_files. */
    public record MappedFile(String path, String range, boolean deleted) {}

    public RunningProcess {
        mappedFiles = List.copyOf(mappedFiles);
    }

    /** Those of the processes that still run. */
    public static List<RunningProcess> of(Shell shell, Collection<Integer> pids) throws IOException {
        List<RunningProcess> processes = new ArrayList<>();
        for (String part :
                shell.output(SCRIPT.formatted(ShellText.numbers(pids, " "))).split("(?m)^pid ", -1)) {
            if (!part.isBlank()) {
                processes.add(parse(part.lines().toList()));
            }
        }
        return processes;
    }

    /** Where the machine reaches a path of this process. */
    public String reach(String path) {
        return inContainer ? "/proc/" + pid + "/root" + path : path;
    }

    /** Where its runtime lists the code that it has made. */
    public String jitMap() {
        return "/tmp/perf-" + innerPid + ".map";
    }

    private static RunningProcess parse(List<String> lines) {
        int pid = Integer.parseInt(lines.get(0));
        int innerPid = pid;
        boolean catchesQuit = false;
        Map<String, MappedFile> files = new LinkedHashMap<>();
        for (String line : lines) {
            Matcher code = CODE.matcher(line);
            String lastField = line.substring(line.lastIndexOf('\t') + 1);
            if (line.startsWith("NSpid:")) {
                innerPid = Integer.parseInt(lastField);
            } else if (line.startsWith("SigCgt:")) {
                catchesQuit = new BigInteger(lastField, 16).testBit(SIGQUIT_BIT);
            } else if (code.matches()) {
                files.putIfAbsent(
                        code.group(3),
                        new MappedFile(code.group(3), code.group(1) + "-" + code.group(2), code.group(4) != null));
            }
        }
        return new RunningProcess(pid, innerPid, lines.contains("container"), catchesQuit, List.copyOf(files.values()));
    }
}
