package offbox.collect;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.TargetFiles;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.elf.ElfNotes;
import offbox.perfdata.SideRecord;
import offbox.sources.Candidate;
import offbox.sources.Source;
import offbox.sources.TargetPaths;
import org.jspecify.annotations.Nullable;

/**
 * The recorded machine as a source of symbols. A file is fetched when the load first asks for it, so one load gets
 * exactly what its stacks need, with the binaries that only unwinding reveals. Copies get numbers for names.
 */
final class TargetSource implements Source {
    private static final String KALLSYMS = "/proc/kallsyms";
    private static final String VDSO = "/[vdso]";
    private static final int MOST_PROCESSES_ASKED = 4;
    private static final List<String> PERF_CACHE_FILES = List.of("elf", "debug", "vdso", "kallsyms");

    private final String name;
    private final TargetFiles files;
    private final Path folder;
    private final RecordedProcesses recorded;
    private final ProcessFiles processFiles;
    private final LastingCopies lasting;
    private final String recordingPath;
    private final Shell shell;
    private final SortedSet<String> replaced = new TreeSet<>();
    private final boolean sameKernel;
    private final Map<String, List<Path>> copies = new HashMap<>();
    private final @Nullable BuildId kernelId;
    private @Nullable IOException failure;

    /**
     * Asks the target for its kernel's release and build id.
     *
     * @param folder an empty one, for the copies
     * @param recordingPath on the target
     */
    TargetSource(
            Shell shell,
            TargetFiles files,
            Path folder,
            String recordingPath,
            RecordedProcesses recorded,
            ProcessFiles processFiles,
            LastingCopies lasting)
            throws IOException {
        this.lasting = lasting;
        this.shell = shell;
        this.files = files;
        this.folder = folder;
        this.recordingPath = recordingPath;
        this.recorded = recorded;
        this.processFiles = processFiles;
        name = shell.name();
        String release = recorded.kernelRelease();
        sameKernel = release == null || release.equals(files.text("/proc/sys/kernel/osrelease"));
        Path notes = folder.resolve("notes");
        kernelId = files.copy("/sys/kernel/notes", notes) ? kernelId(Bytes.map(notes)) : null;
    }

    /** Notes start with a small length, which tells their byte order. */
    private static @Nullable BuildId kernelId(Bytes notes) {
        boolean big = notes.size() > 0 && notes.u8(0) == 0;
        return ElfNotes.buildId(notes.withOrder(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN));
    }

    @Override
    public Kind kind() {
        return Kind.SYSROOT;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Candidate> at(String targetPath) {
        String path = TargetPaths.normalize(targetPath);
        if (path.equals(KALLSYMS)) {
            // Filed under the running kernel's id, so that a recording of another build turns it down.
            String filed = kernelId == null ? path : "/[kernel.kallsyms]/" + kernelId + "/kallsyms";
            return sameKernel ? offer(filed, path) : List.of();
        }
        if (path.equals(VDSO)) {
            return sameKernel ? offer(path, path) : List.of();
        }
        for (String place : processFiles.placesOf(0, path)) {
            List<Candidate> found = isUnchanged(path, place) ? offer(path, place) : List.of();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    @Override
    public List<Candidate> filedUnder(BuildId id) {
        List<Candidate> found = new ArrayList<>();
        if (kernelId != null && kernelId.matches(id)) {
            found.addAll(at(KALLSYMS));
        }
        List<Candidate> mapped = asMapped(id);
        found.addAll(mapped);
        if (id.hex().length() > 2) {
            String filed =
                    "/.build-id/" + id.hex().substring(0, 2) + "/" + id.hex().substring(2);
            for (String file :
                    found.isEmpty() ? PERF_CACHE_FILES : mapped.isEmpty() ? List.<String>of() : List.of("debug")) {
                found.addAll(offer(filed + "/" + file, "~/.debug" + filed + "/" + file));
            }
            if (found.stream().noneMatch(candidate -> candidate.path().endsWith("/debug"))) {
                found.addAll(at("/usr/lib/debug" + filed + ".debug"));
            }
        }
        return found;
    }

    @Override
    public List<Candidate> named(String fileName) {
        return List.of();
    }

    /** Throws what went wrong during a load, which could only carry on without the file. */
    synchronized void throwFailure() throws IOException {
        if (failure != null) {
            throw failure;
        }
    }

    /** The paths at which another file lies than the one that ran. */
    synchronized List<String> replaced() {
        return List.copyOf(replaced);
    }

    /** Two containers may have different builds at one path, and a process keeps a file that has lost its path. */
    private synchronized List<Candidate> asMapped(BuildId id) {
        List<SideRecord.Mmap> mappings = recorded.mappingsOf(id);
        for (SideRecord.Mmap mapping :
                mappings.subList(Math.max(mappings.size() - MOST_PROCESSES_ASKED, 0), mappings.size())) {
            String path = TargetPaths.normalize(RecordedProcesses.pathOf(mapping));
            Path earlier = lasting.get(id.hex());
            if (earlier != null) {
                return List.of(new Candidate(this, path, earlier, name + ":" + path));
            }
            String proc = "/proc/" + mapping.pid();
            List<String> places = new ArrayList<>(processFiles.placesOf(mapping.pid(), path));
            places.add(proc + "/map_files/" + Long.toHexString(mapping.start()) + "-"
                    + Long.toHexString(mapping.start() + mapping.length()));
            places.addAll(List.of(proc + "/root" + path, proc + "/exe"));
            for (String place : places) {
                List<Candidate> found = offer(path, place);
                if (!found.isEmpty() && hasId(found.get(0).file(), id)) {
                    keep(id.hex(), found.get(0).file());
                    return found;
                }
            }
        }
        return List.of();
    }

    private void keep(String key, Path file) {
        try {
            lasting.keep(key, file);
        } catch (IOException e) {
            failure = e;
        }
    }

    private static boolean hasId(Path file, BuildId id) {
        try {
            BuildId own = ElfFile.open(file).buildId();
            return own != null && own.matches(id);
        } catch (IOException | MalformedException e) {
            return false;
        }
    }

    /** Without a build id, the inode and the time are all that can tell the file that ran from a later one. */
    private synchronized boolean isUnchanged(String path, String place) {
        Set<Long> inodes = recorded.inodesAt(path);
        if (inodes.isEmpty() || failure != null) {
            return true;
        }
        try {
            String file = ShellText.word(place);
            String inode = shell.output("ls -dLi " + file).replaceFirst("(?s)\\s.*", "");
            boolean changed = (inode.matches("\\d{1,20}") && !inodes.contains(Long.parseUnsignedLong(inode)))
                    || shell.succeeds("[ " + file + " -nt " + ShellText.path(recordingPath) + " ]");
            if (changed) {
                replaced.add(path);
            }
            return !changed;
        } catch (IOException e) {
            failure = e;
            return false;
        }
    }

    private synchronized List<Candidate> offer(String pathInSource, String remotePath) {
        List<Path> copy = copies.get(remotePath);
        if (copy == null) {
            Path file = lasting.get(remotePath);
            if (file == null && failure == null) {
                file = fetch(remotePath, folder.resolve(Integer.toString(copies.size())));
                if (file != null && (remotePath.equals(KALLSYMS) || remotePath.contains("/.build-id/"))) {
                    keep(remotePath, file);
                }
            }
            copy = file == null ? List.of() : List.of(file);
            copies.put(remotePath, copy);
        }
        return copy.stream()
                .map(file ->
                        new Candidate(this, pathInSource, file, shell.isLocal() ? remotePath : name + ":" + remotePath))
                .toList();
    }

    private @Nullable Path fetch(String remotePath, Path copy) {
        try {
            return switch (remotePath) {
                case KALLSYMS -> files.copyText(remotePath, copy) ? copy : null;
                case VDSO -> files.copyVdso(copy) ? copy : null;
                default -> files.reach(remotePath, copy);
            };
        } catch (IOException e) {
            failure = e;
            return null;
        }
    }
}
