package offbox.collect;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.elf.ElfNotes;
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
    private static final List<String> PERF_CACHE_FILES = List.of("elf", "debug", "vdso", "kallsyms");

    private final String name;
    private final TargetFiles files;
    private final Path folder;
    private final List<String> roots;
    private final boolean sameKernel;
    private final Map<String, List<Path>> copies = new HashMap<>();
    private final @Nullable BuildId kernelId;
    private @Nullable IOException failure;

    /**
     * Asks the target for its kernel's build id.
     *
     * @param folder an empty one, for the copies
     * @param pid the process that was attached to, whose paths may be those of a container; or 0
     * @param sameKernel the kernel release is still the recorded one
     */
    TargetSource(String name, TargetFiles files, Path folder, int pid, boolean sameKernel) throws IOException {
        this.name = name;
        this.files = files;
        this.folder = folder;
        this.sameKernel = sameKernel;
        roots = pid == 0 ? List.of("") : List.of("/proc/" + pid + "/root", "");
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
        for (String root : roots) {
            List<Candidate> found = offer(path, root + path);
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
        if (id.hex().length() > 2) {
            String filed =
                    "/.build-id/" + id.hex().substring(0, 2) + "/" + id.hex().substring(2);
            for (String file : found.isEmpty() ? PERF_CACHE_FILES : List.<String>of()) {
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

    private synchronized List<Candidate> offer(String pathInSource, String remotePath) {
        List<Path> copy = copies.get(remotePath);
        if (copy == null) {
            Path file = folder.resolve(Integer.toString(copies.size()));
            copy = failure == null && fetch(remotePath, file) ? List.of(file) : List.of();
            copies.put(remotePath, copy);
        }
        return copy.stream()
                .map(file -> new Candidate(this, pathInSource, file, name + ":" + remotePath))
                .toList();
    }

    private boolean fetch(String remotePath, Path file) {
        try {
            return switch (remotePath) {
                case KALLSYMS -> files.copyText(remotePath, file);
                case VDSO -> files.copyVdso(file);
                default -> files.copy(remotePath, file);
            };
        } catch (IOException e) {
            failure = e;
            return false;
        }
    }
}
