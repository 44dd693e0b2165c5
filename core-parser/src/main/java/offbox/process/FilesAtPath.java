package offbox.process;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.perfdata.SideRecord;

/** The files that had one path: in the host and its containers, or one after another. */
final class FilesAtPath {
    /** Bounds the work for a program that makes file after file of one name. */
    private static final int MOST_COMPARED = 64;

    private final boolean zip;
    private final List<MappedFile> files = new ArrayList<>(1);
    private final IdentityHashMap<ProgramImage, MappedFile> latestIn = new IdentityHashMap<>(2);

    FilesAtPath(String path) {
        zip = RecordedBinary.isZip(path);
    }

    /** The file of a mapping. Mappings come in time order. */
    MappedFile note(SideRecord.Mmap mmap, ProgramImage image) {
        MappedFile known = latestIn.get(image);
        MappedFile file = known != null && !zip && known.mayBe(mmap) ? known : find(mmap, image);
        file.add(mmap);
        latestIn.put(image, file);
        return file;
    }

    private MappedFile find(SideRecord.Mmap mmap, ProgramImage image) {
        // A loader maps a file alike each time, so another length shows that it was written over.
        boolean byLoader = image.parent == null && mmap.time() != 0 && mmap.buildId() == null;
        for (int at = files.size() - 1; at >= Math.max(0, files.size() - MOST_COMPARED); at--) {
            MappedFile file = files.get(at);
            boolean compared = zip || (byLoader && file.first.time() != 0);
            if (file.mayBe(mmap) && (!compared || file.isMappedLike(mmap.fileOffset(), mmap.length()))) {
                return file;
            }
        }
        files.add(new MappedFile(mmap, image));
        return files.get(files.size() - 1);
    }

    /**
     * Works out which files were replaced, and shares out the build ids that perf read from the path at its end.
     *
     * @param ids distinct, in the order of the table
     * @param sorted whether perf sorted that table, as it does since 6.10; before, it is in the order of mapping
     */
    void settle(List<BuildId> ids, boolean sorted, Collection<FilesAtPath> allPaths) {
        List<MappedFile> unproven = new ArrayList<>();
        for (MappedFile file : files) {
            if (file.first.buildId() == null) {
                unproven.add(file);
            }
        }
        for (int at = 0; at + 1 < unproven.size() && !zip; at++) {
            for (MappedFile later : unproven.subList(at + 1, Math.min(unproven.size(), at + MOST_COMPARED))) {
                unproven.get(at).deleted = unproven.get(at).deleted || replaces(later, unproven.get(at), allPaths);
            }
        }
        if (unproven.size() == 1 && !ids.isEmpty()) {
            unproven.get(0).listedId = ids.get(ids.size() - 1);
        } else if (ids.size() == unproven.size()) {
            if (sorted && ids.size() > 1) {
                unproven.sort(Comparator.<MappedFile>comparingLong(file -> file.first.device())
                        .thenComparingLong(file -> file.first.inode())
                        .reversed());
            }
            for (int at = 0; at < ids.size(); at++) {
                unproven.get(at).listedId = ids.get(at);
            }
        } else if (ids.size() == 1) {
            offer(ids.get(0), unproven);
        }
    }

    /** Of files that are mapped alike the first, which is the host's, gets it. The others' layouts will tell. */
    private static void offer(BuildId id, List<MappedFile> files) {
        List<MappedFile> takers = new ArrayList<>();
        for (MappedFile file : files) {
            if (!file.deleted && takers.stream().noneMatch(file::isMappedLike)) {
                file.listedId = id;
                takers.add(file);
            }
        }
    }

    private boolean replaces(MappedFile later, MappedFile earlier, Collection<FilesAtPath> allPaths) {
        if (later.first.time() <= earlier.lastMapped) {
            return false;
        }
        if (later.image == earlier.image || later.first.inode() == earlier.first.inode()) {
            return true;
        }
        // Processes that share a library see the same root. Those that have only namesakes of each other's do not.
        boolean namesakes = false;
        for (FilesAtPath path : allPaths) {
            MappedFile one = path.latestIn.get(earlier.image);
            MappedFile other = path.latestIn.get(later.image);
            if (path != this && one != null && other != null) {
                if (one == other) {
                    return true;
                }
                namesakes = true;
            }
        }
        return !namesakes;
    }
}
