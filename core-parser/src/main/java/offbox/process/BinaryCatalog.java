package offbox.process;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import offbox.binaries.RecordedBinary;
import offbox.binaries.RecordedBinary.Kind;
import offbox.bytes.BuildId;
import offbox.perfdata.Features;
import offbox.perfdata.SideRecord;
import org.jspecify.annotations.Nullable;

/** Decides which mappings are of one binary, and what its build id is. */
final class BinaryCatalog {
    static final String KERNEL = "[kernel.kallsyms]";

    private static final String VDSO = "[vdso]";
    private static final String DELETED = " (deleted)";
    private static final String[] ANONYMOUS = {
        "//anon", "/dev/zero", "/anon_hugepage", "/memfd:", "/SYSV", "[heap]", "[stack", "[anon"
    };

    private final List<RecordedBinary> binaries = new ArrayList<>();
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Map<String, List<BuildId>> listedIds = new HashMap<>();
    /** For each path, the first mapping of each inode that was seen there, in time order. */
    private final Map<String, Map<Long, SideRecord.Mmap>> filesAtPath = new HashMap<>();

    private @Nullable BuildId kernelId;

    BinaryCatalog(List<Features.KnownBinary> listed) {
        for (Features.KnownBinary binary : listed) {
            if (binary.inKernel() && !isModule(binary.path())) {
                kernelId = binary.buildId();
            }
            List<BuildId> ids = listedIds.computeIfAbsent(withoutDeleted(binary.path()), path -> new ArrayList<>());
            if (!ids.contains(binary.buildId())) {
                ids.add(binary.buildId());
            }
        }
    }

    static boolean isModule(String path) {
        return path.contains(".ko")
                || (path.startsWith("[") && !path.startsWith("[kernel") && !path.startsWith("[guest"));
    }

    /** Every user mapping is noted before any is looked up. */
    void note(SideRecord.Mmap mmap) {
        filesAtPath
                .computeIfAbsent(withoutDeleted(mmap.path()), path -> new LinkedHashMap<>())
                .putIfAbsent(mmap.inode(), mmap);
    }

    Mapping userMapping(SideRecord.Mmap mmap, int wordSize, boolean compat, @Nullable String jitdump) {
        String path = withoutDeleted(mmap.path());
        if (isAnonymous(path)) {
            String map = "/tmp/perf-" + mmap.pid() + ".map";
            return mapping(
                    mmap,
                    new RecordedBinary(
                            Kind.JIT, map, null, mmap.pid(), 0, wordSize, mmap.start(), mmap.length(), 0, jitdump));
        }
        if (path.startsWith("[vdso")) {
            BuildId id = mmap.buildId() != null ? mmap.buildId() : lastListed(compat ? "[vdso32]" : VDSO);
            return mapping(
                    mmap,
                    new RecordedBinary(Kind.VDSO, VDSO, id, 0, 0, wordSize, mmap.start(), mmap.length(), 0, null));
        }
        BuildId id = mmap.buildId() != null ? mmap.buildId() : listedId(mmap, path);
        String note = mmap.path().endsWith(DELETED) || wasReloaded(mmap, path) ? RecordedBinary.DELETED : null;
        return mapping(mmap, fileBinary(Kind.USER, mmap, path, id, wordSize, note));
    }

    Mapping moduleMapping(SideRecord.Mmap mmap, int wordSize) {
        BuildId id = mmap.buildId() != null ? mmap.buildId() : lastListed(mmap.path());
        return mapping(mmap, fileBinary(Kind.MODULE, mmap, mmap.path(), id, wordSize, null));
    }

    /** The kernel's own image. Where its addresses were hidden, it covers whatever no module does. */
    Mapping kernelMapping(SideRecord.@Nullable Mmap mmap, int wordSize) {
        if (mmap == null) {
            return kernelMapping(new SideRecord.Mmap(0, -1, true, 0, 0, 0, KERNEL, 0, null), wordSize);
        }
        String anchor = mmap.path().substring(mmap.path().indexOf(']') + 1);
        BuildId id = mmap.buildId() != null ? mmap.buildId() : kernelId;
        int index = indexOf(new RecordedBinary(
                Kind.KERNEL,
                KERNEL,
                id,
                0,
                0,
                wordSize,
                mmap.start(),
                mmap.length(),
                mmap.fileOffset(),
                anchor.isEmpty() ? null : anchor));
        return mmap.length() == 0
                ? new Mapping(0, 0, -1, 0, index)
                : new Mapping(0, mmap.start(), mmap.length(), 0, index);
    }

    Mapping bpfMapping(SideRecord.KernelSymbol symbol, int wordSize) {
        int index = indexOf(new RecordedBinary(
                Kind.BPF, symbol.name(), null, 0, 0, wordSize, symbol.start(), symbol.length(), 0, null));
        return new Mapping(symbol.time(), symbol.start(), symbol.length(), 0, index);
    }

    private static RecordedBinary fileBinary(
            Kind kind,
            SideRecord.Mmap mmap,
            String path,
            @Nullable BuildId id,
            int wordSize,
            @Nullable String companion) {
        return new RecordedBinary(
                kind, path, id, 0, mmap.inode(), wordSize, mmap.start(), mmap.length(), mmap.fileOffset(), companion);
    }

    private Mapping mapping(SideRecord.Mmap mmap, RecordedBinary binary) {
        long offset = binary.kind() == Kind.VDSO ? 0 : mmap.fileOffset();
        long shift = binary.kind().locatedByFileOffset() ? offset - mmap.start() : 0;
        return new Mapping(mmap.time(), mmap.start(), mmap.length(), shift, indexOf(binary));
    }

    private int indexOf(RecordedBinary binary) {
        String build =
                binary.buildId() != null ? binary.buildId().comparable() : binary.inode() + "/" + binary.wordSize();
        // Code in the kernel is located by its run-time address, so each load is a binary of its own.
        String key = binary.path() + '\0' + build + '\0' + (binary.kind().inKernel() ? binary.start() : 0);
        Integer known = indexes.putIfAbsent(key, binaries.size());
        if (known != null) {
            return known;
        }
        binaries.add(binary);
        return binaries.size() - 1;
    }

    /**
     * The table of build ids goes by path, but a path can be several files: in containers, or after an upgrade. perf
     * lists them in the order that it met them. Where it lists fewer, it read the file that was there last, and an
     * earlier one gets that id only if it is mapped alike and was not reloaded.
     */
    private @Nullable BuildId listedId(SideRecord.Mmap mmap, String path) {
        List<BuildId> ids = listedIds.get(path);
        Map<Long, SideRecord.Mmap> files = filesAtPath.get(path);
        if (ids == null || files == null || files.size() == 1) {
            return lastListed(path);
        }
        List<Long> inodes = new ArrayList<>(files.keySet());
        if (ids.size() == inodes.size()) {
            return ids.get(inodes.indexOf(mmap.inode()));
        }
        SideRecord.Mmap first = files.getOrDefault(mmap.inode(), mmap);
        SideRecord.Mmap last = files.getOrDefault(inodes.get(inodes.size() - 1), mmap);
        boolean alike = first.length() == last.length() && first.fileOffset() == last.fileOffset();
        return alike && ids.size() == 1 && !wasReloaded(mmap, path) ? ids.get(0) : null;
    }

    /** Whether a process that mapped this file later mapped another of that path in its place, as with a plug-in. */
    private boolean wasReloaded(SideRecord.Mmap mmap, String path) {
        Map<Long, SideRecord.Mmap> files = filesAtPath.getOrDefault(path, Map.of());
        SideRecord.Mmap first = files.getOrDefault(mmap.inode(), mmap);
        for (SideRecord.Mmap other : files.values()) {
            if (other.time() > first.time() && other.pid() == first.pid() && other.start() == first.start()) {
                return true;
            }
        }
        return false;
    }

    private @Nullable BuildId lastListed(String path) {
        List<BuildId> ids = listedIds.get(path);
        return ids == null ? null : ids.get(ids.size() - 1);
    }

    private static boolean isAnonymous(String path) {
        for (String prefix : ANONYMOUS) {
            if (path.startsWith(prefix)) {
                return true;
            }
        }
        return path.isEmpty();
    }

    private static String withoutDeleted(String path) {
        return path.endsWith(DELETED) ? path.substring(0, path.length() - DELETED.length()) : path;
    }

    List<RecordedBinary> binaries() {
        return binaries;
    }
}
