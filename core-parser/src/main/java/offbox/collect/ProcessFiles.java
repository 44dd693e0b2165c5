package offbox.collect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.collect.inspect.RunningProcess;
import offbox.collect.shell.Shell;
import offbox.collect.shell.TargetFiles;
import offbox.sources.SymbolOptions;
import offbox.sources.TargetPaths;

/** Keeps within reach the files of recorded processes that their paths do not lead to: deleted ones, and containers'. */
final class ProcessFiles {

    private final Path rescued;
    private final Map<Integer, RunningProcess> contained = new TreeMap<>();
    private int heldPid;
    private String heldRoot = "";

    /** @param rescued a folder that does not exist yet */
    ProcessFiles(Path rescued) {
        this.rescued = rescued;
    }

    /** Before a recording, which these processes may not outlive. */
    void secure(Shell shell, TargetFiles files, List<RunningProcess> processes) throws IOException {
        note(processes);
        for (RunningProcess process : processes) {
            // An open descriptor keeps a container's root readable after its last process has ended.
            if (process.inContainer() && heldPid == 0 && shell.succeeds("command exec 7<" + process.reach("/"))) {
                heldPid = process.pid();
                heldRoot = "/proc/" + shell.output("echo $$") + "/fd/7";
            }
            for (RunningProcess.MappedFile file : process.mappedFiles()) {
                if (file.deleted()) {
                    rescue(files, process, file);
                }
            }
        }
    }

    void note(List<RunningProcess> processes) {
        processes.stream()
                .filter(RunningProcess::inContainer)
                .forEach(process -> contained.put(process.pid(), process));
    }

    /** Whether opening the recording later, on its own machine, would miss some of them. */
    boolean areOutOfSight() {
        return !contained.isEmpty() || Files.exists(rescued);
    }

    /** The user's sources, and after them the deleted files. */
    SymbolOptions addTo(SymbolOptions options) {
        if (!Files.exists(rescued)) {
            return options;
        }
        List<Path> symbols = new ArrayList<>(options.symbols());
        symbols.add(rescued);
        return new SymbolOptions(
                symbols,
                options.sysroot(),
                options.archives(),
                options.kallsyms(),
                options.vmlinux(),
                options.noHost(),
                options.debuginfod());
    }

    /** Where a path may lie that is one of this process, or of any if it is 0; the machine's own root comes last. */
    List<String> placesOf(int pid, String path) {
        Matcher map = Pattern.compile("/tmp/perf-(\\d{1,9})\\.map").matcher(path);
        RunningProcess owner = map.matches() ? contained.get(Integer.parseInt(map.group(1))) : null;
        String inside = owner == null ? path : owner.jitMap();
        List<String> places = new ArrayList<>();
        for (RunningProcess process : contained.values()) {
            if (owner == null ? pid == 0 || pid == process.pid() : owner.equals(process)) {
                places.add(process.reach(inside));
            }
        }
        if (heldPid != 0 && !places.isEmpty()) {
            places.add(heldRoot + inside);
        }
        places.add(path);
        return places;
    }

    /** Only root may open map_files, but the owner may open the program itself as exe. */
    private void rescue(TargetFiles files, RunningProcess process, RunningProcess.MappedFile file) throws IOException {
        Path copy = Path.of(rescued + TargetPaths.normalize(file.path()).replaceAll("[:*?\"<>|\\\\]", "_"));

        String proc = "/proc/" + process.pid();
        for (String place : List.of(proc + "/map_files/" + file.range(), proc + "/exe")) {
            boolean fits =
                    !place.endsWith("/exe") || file.equals(process.mappedFiles().get(0));
            if (fits && !Files.exists(copy) && files.head(place).startsWith("\177ELF")) {
                Files.createDirectories(copy.resolveSibling(""));
                files.copy(place, copy);
            }
        }
    }
}
