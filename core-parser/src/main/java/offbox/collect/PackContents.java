package offbox.collect;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.sources.TargetPaths;
import offbox.sources.UsedFile;

/**
 * Gives each file that a load used its place in a pack. A file with a build id goes where perf archive would put it,
 * and any other lies at its path on the target, as in a sysroot.
 */
final class PackContents implements Consumer<UsedFile> {
    private static final String KERNEL = "/[kernel.kallsyms]";

    private final Map<String, Bytes> files = new TreeMap<>();
    private final Map<String, String> links = new TreeMap<>();

    @Override
    public synchronized void accept(UsedFile used) {
        BuildId id = used.buildId();
        String binary = used.binaryPath();
        String folder = switch (used.role()) {
            case CODE, DEBUG -> binary;
            case KALLSYMS -> KERNEL;
            case SUPPLEMENT -> used.targetPath();
            case JIT_MAP, JITDUMP, SPLIT_DWARF -> null;
        };
        if (folder == null || id == null || id.hex().length() <= 2) {
            add(TargetPaths.normalize(used.targetPath()), used.content());
            return;
        }
        String filed = TargetPaths.normalize(folder) + "/" + id.hex();
        String name = switch (used.role()) {
            case KALLSYMS -> "kallsyms";
            case CODE -> binary.startsWith("[vdso") ? "vdso" : "elf";
            default -> "debug";
        };
        add(filed + "/" + name, used.content());
        String link = ".build-id/" + id.hex().substring(0, 2) + "/" + id.hex().substring(2);
        // One build may have run under two paths; the choice must not depend on which thread was first.
        links.merge(link, "../.." + filed, (one, other) -> one.compareTo(other) <= 0 ? one : other);
    }

    private void add(String absolutePath, Bytes content) {
        if (!absolutePath.isEmpty()) {
            files.putIfAbsent(absolutePath.substring(1), content);
        }
    }

    /** By relative path, none of which holds "..". */
    synchronized Map<String, Bytes> files() {
        return new TreeMap<>(files);
    }

    /** Symbolic links and their targets. */
    synchronized Map<String, String> links() {
        return new TreeMap<>(links);
    }
}
