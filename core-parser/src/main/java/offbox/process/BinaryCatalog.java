package offbox.process;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import offbox.binaries.Provenance;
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

    private final List<RecordedBinary> binaries = new ArrayList<>();
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Map<String, List<BuildId>> listedIds = new HashMap<>();
    private final Map<String, FilesAtPath> paths = new HashMap<>();
    private final IdentityHashMap<SideRecord.Mmap, MappedFile> fileOf = new IdentityHashMap<>();
    private final IdentityHashMap<MappedFile, Integer> fileIndexes = new IdentityHashMap<>();
    private final Map<RecordedBinary, Provenance.Origin> origins = new HashMap<>();
    private final CopiedCode copies = new CopiedCode();
    private final boolean tableIsSorted;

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
        boolean sorted = listedIds.size() > 1;
        for (int at = 1; at < listed.size(); at++) {
            sorted &= listed.get(at - 1).path().compareTo(listed.get(at).path()) <= 0;
        }
        tableIsSorted = sorted;
    }

    static boolean isModule(String path) {
        return path.contains(".ko")
                || (path.startsWith("[") && !path.startsWith("[kernel") && !path.startsWith("[guest"));
    }

    /** Every user mapping is noted, and then all are {@link #settle}d, before any is looked up. */
    void note(SideRecord.Mmap mmap, ProgramImage image) {
        if (!AnonymousMemory.is(mmap, image) && !mmap.path().startsWith("[vdso")) {
            MappedFile file = paths.computeIfAbsent(withoutDeleted(mmap.path()), FilesAtPath::new)
                    .note(mmap, image);
            file.deleted |= mmap.path().endsWith(DELETED);
            fileOf.put(mmap, file);
        }
    }

    void settle() {
        for (Map.Entry<String, FilesAtPath> path : paths.entrySet()) {
            path.getValue().settle(listedIds.getOrDefault(path.getKey(), List.of()), tableIsSorted, paths.values());
        }
    }

    /** In time order. {@code compat} is for a 32-bit program under a 64-bit kernel. */
    List<Mapping> userMappings(ProgramImage image, int wordSize, boolean compat) {
        List<Mapping> ofFiles = new ArrayList<>();
        for (SideRecord.Mmap mmap : image.mmaps) {
            MappedFile file = fileOf.get(mmap);
            if (file != null) {
                ofFiles.add(new Mapping(
                        mmap.time(),
                        mmap.start(),
                        mmap.length(),
                        mmap.fileOffset() - mmap.start(),
                        indexOf(file, wordSize)));
            }
        }
        String jitdump = image.jitdump();
        List<Mapping> all = new ArrayList<>(image.mmaps.size());
        int filesMet = 0;
        for (SideRecord.Mmap mmap : image.mmaps) {
            if (fileOf.containsKey(mmap)) {
                all.add(ofFiles.get(filesMet++));
            } else if (mmap.path().startsWith("[vdso")) {
                BuildId id = mmap.buildId() != null ? mmap.buildId() : lastListed(compat ? "[vdso32]" : VDSO);
                all.add(mapping(
                        mmap,
                        new RecordedBinary(Kind.VDSO, VDSO, id, 0, 0, wordSize, mmap.start(), mmap.length(), 0, null)));
            } else {
                Mapping copy = copies.over(mmap, ofFiles);
                all.add(copy != null ? copy : jitMapping(mmap, wordSize, jitdump));
            }
        }
        return all;
    }

    private Mapping jitMapping(SideRecord.Mmap mmap, int wordSize, @Nullable String jitdump) {
        String map = "/tmp/perf-" + mmap.pid() + ".map";
        return mapping(
                mmap,
                new RecordedBinary(
                        Kind.JIT, map, null, mmap.pid(), 0, wordSize, mmap.start(), mmap.length(), 0, jitdump));
    }

    private int indexOf(MappedFile file, int wordSize) {
        Integer known = fileIndexes.get(file);
        if (known != null) {
            return known;
        }
        SideRecord.Mmap first = file.first;
        BuildId id = first.buildId() != null ? first.buildId() : file.listedId;
        RecordedBinary binary = new RecordedBinary(
                Kind.USER,
                withoutDeleted(first.path()),
                id,
                0,
                first.inode(),
                wordSize,
                first.start(),
                file.length,
                first.fileOffset(),
                file.deleted ? RecordedBinary.DELETED : null);
        origins.put(binary, new Provenance.Origin(first.time(), first.time() != 0, file.listedId != null));
        fileIndexes.put(file, binaries.size());
        binaries.add(binary);
        return binaries.size() - 1;
    }

    Mapping moduleMapping(SideRecord.Mmap mmap, int wordSize) {
        BuildId id = mmap.buildId() != null ? mmap.buildId() : lastListed(mmap.path());
        return mapping(
                mmap,
                new RecordedBinary(
                        Kind.MODULE,
                        mmap.path(),
                        id,
                        0,
                        mmap.inode(),
                        wordSize,
                        mmap.start(),
                        mmap.length(),
                        mmap.fileOffset(),
                        null));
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

    private Mapping mapping(SideRecord.Mmap mmap, RecordedBinary binary) {
        long shift = binary.kind() == Kind.VDSO ? -mmap.start() : 0;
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

    private @Nullable BuildId lastListed(String path) {
        List<BuildId> ids = listedIds.get(path);
        return ids == null ? null : ids.get(ids.size() - 1);
    }

    private static String withoutDeleted(String path) {
        return path.endsWith(DELETED) ? path.substring(0, path.length() - DELETED.length()) : path;
    }

    List<RecordedBinary> binaries() {
        return binaries;
    }

    Map<RecordedBinary, Provenance.Origin> origins() {
        return origins;
    }

    CopiedCode copies() {
        return copies;
    }
}
