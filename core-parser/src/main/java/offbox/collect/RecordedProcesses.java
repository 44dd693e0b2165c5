package offbox.collect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.collect.inspect.LanguageRuntime;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.perfdata.PerfData;
import offbox.perfdata.RecordScanner;
import offbox.perfdata.SideRecord;
import org.jspecify.annotations.Nullable;

/** What a recording says of its processes and the files that they mapped, without reading its samples. */
final class RecordedProcesses {
    static final RecordedProcesses NONE = new RecordedProcesses();

    private final Map<String, List<SideRecord.Mmap>> byPath = new TreeMap<>();
    private final Map<BuildId, List<SideRecord.Mmap>> byId = new HashMap<>();
    private final Set<String> pathsWithIds = new HashSet<>();
    private final Set<Integer> pids = new TreeSet<>();
    private final Set<Integer> ended = new HashSet<>();
    private @Nullable String kernelRelease;

    private RecordedProcesses() {}

    /** {@link #NONE} if the file is no plain perf recording, which the load will explain. */
    static RecordedProcesses in(Path recording) throws IOException {
        Path header = Files.isDirectory(recording) ? recording.resolve("data") : recording;
        Bytes content = Bytes.map(header);
        if (!PerfData.startsWithMagic(content)) {
            return NONE;
        }
        try {
            PerfData data = new PerfData(content);
            if (Files.isDirectory(recording)) {
                data.addThreadFiles(header);
            }
            RecordedProcesses processes = new RecordedProcesses();
            try (RecordScanner scanner = new RecordScanner(data)) {
                while (scanner.advance()) {
                    // The scanner keeps the side records.
                }
                scanner.sideRecords().changes().forEach(processes::add);
            }
            data.features().binaries().forEach(binary -> processes.pathsWithIds.add(binary.path()));
            processes.kernelRelease = data.features().kernelRelease();
            return processes;
        } catch (MalformedException | InputException e) {
            return NONE;
        }
    }

    /** Null if the recording does not say. */
    @Nullable
    String kernelRelease() {
        return kernelRelease;
    }

    /** Those that had not ended when the recording did. */
    List<Integer> survivors() {
        return pids.stream().filter(pid -> !ended.contains(pid)).toList();
    }

    Set<Integer> pidsOf(LanguageRuntime runtime) {
        return byPath.entrySet().stream()
                .filter(file -> LanguageRuntime.ofFile(file.getKey()) == runtime)
                .flatMap(file -> file.getValue().stream())
                .map(SideRecord.Mmap::pid)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Set<String> paths() {
        return byPath.keySet();
    }

    List<SideRecord.Mmap> mappingsOf(BuildId id) {
        return byId.getOrDefault(id, List.of());
    }

    /** The inodes that a path was mapped with; none if a build id tells more, or nothing is known. */
    Set<Long> inodesAt(String path) {
        return pathsWithIds.contains(path)
                ? Set.of()
                : byPath.getOrDefault(path, List.of()).stream()
                        .map(SideRecord.Mmap::inode)
                        .filter(inode -> inode != 0)
                        .collect(Collectors.toSet());
    }

    private void add(SideRecord record) {
        if (record instanceof SideRecord.Mmap mmap && !mmap.inKernel()) {
            pids.add(mmap.pid());
            String path = pathOf(mmap);
            if (path.startsWith("/") && !path.startsWith("//")) {
                byPath.computeIfAbsent(path, unused -> new ArrayList<>()).add(mmap);
            }
            if (mmap.buildId() != null) {
                byId.computeIfAbsent(mmap.buildId(), unused -> new ArrayList<>())
                        .add(mmap);
                pathsWithIds.add(path);
            }
        } else if (record instanceof SideRecord.Fork fork) {
            pids.add(fork.pid());
        } else if (record instanceof SideRecord.Exit exit && exit.pid() == exit.tid()) {
            ended.add(exit.pid());
        }
    }

    static String pathOf(SideRecord.Mmap mmap) {
        return mmap.path().replaceFirst(" \\(deleted\\)$", "");
    }
}
