package offbox.symbols.search;

import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.sources.Candidate;
import offbox.sources.FileStamp;
import offbox.sources.RecordingTime;
import offbox.sources.ThisMachine;
import org.jspecify.annotations.Nullable;

/** What the inodes and times of the recording machine's files show about the one that ran. */
final class LocalEvidence {
    private final BinaryLookup search;
    private final ThisMachine machine;
    private final RecordingTime time;
    private final long mapped;

    /** Null unless this machine made the recording, and may be used. */
    static @Nullable LocalEvidence of(BinaryLookup search) {
        ThisMachine machine = search.recordingMachine();
        return machine == null ? null : new LocalEvidence(search, machine);
    }

    private LocalEvidence(BinaryLookup search, ThisMachine machine) {
        this.search = search;
        this.machine = machine;
        this.time = machine.timeOf(search.provenance());
        this.mapped = search.origin.mappedNanos();
    }

    /** Whether a file is still the one that was mapped; if not, it is turned down. A rebuild often reuses the inode. */
    boolean isUnchanged(Candidate candidate) {
        FileStamp stamp = FileStamp.of(candidate.file());
        if (stamp == null || !stamp.hasInode(search.recorded.inode())) {
            if (search.rivals.isEmpty() || search.recorded.deleted()) {
                search.rejectSuccessor(candidate.label());
            } else {
                search.doubt(candidate.label(), "it is another of the files that had this path");
            }
            return false;
        }
        if (stamp.writtenMillis() > time.latestMillis(mapped)) {
            search.rejectSuccessor(candidate.label());
            return false;
        }
        // perf links files into its cache, which touches them.
        if (!stamp.linked() && stamp.touchedMillis() > time.endMillis(true)) {
            search.doubt(
                    candidate.label(), "it has been moved, or written over with an older file, since it was recorded");
            return false;
        }
        if (!time.isOriginal()) {
            search.noteUndated();
        }
        return true;
    }

    /** Whether the file with the listed build id took the path after the mapping, and before perf read the id there. */
    boolean isIdOfSuccessor(BuildId id) {
        for (Candidate candidate : BinaryLookup.at(machine.root(), search.recorded.path())) {
            FileStamp stamp = FileStamp.of(candidate.file());
            FoundElf found = stamp != null && arrivedMeanwhile(stamp) ? search.openQuietly(candidate) : null;
            if (found != null && found.hasId(id)) {
                return true;
            }
        }
        return false;
    }

    private boolean arrivedMeanwhile(FileStamp stamp) {
        if (mapped == 0 || search.recorded.inode() == 0) {
            return false;
        }
        boolean sameInode = stamp.hasInode(search.recorded.inode());
        long arrival = sameInode ? stamp.writtenMillis() : stamp.touchedMillis();
        return arrival > time.surelyByMillis(mapped) && arrival <= time.endMillis(!sameInode && stamp.linked());
    }

    /** Whether the only other file of the path is still there. */
    boolean knowsRival() {
        return search.rivals.size() == 1 && rivalsFile() != null;
    }

    /** Whether it is the build that now has the path, with the inode of another file of the recording. */
    boolean isRivalsBuild(FoundElf found) {
        FoundElf rivals = rivalsFile();
        return rivals != null && rivals.isSameBuild(found);
    }

    private @Nullable FoundElf rivalsFile() {
        for (Candidate candidate : BinaryLookup.at(machine.root(), search.recorded.path())) {
            FileStamp stamp = FileStamp.of(candidate.file());
            for (RecordedBinary rival : search.rivals) {
                if (stamp != null
                        && !rival.deleted()
                        && stamp.hasInode(rival.inode())
                        && stamp.writtenMillis() <= time.endMillis(false)) {
                    return search.openQuietly(candidate);
                }
            }
        }
        return null;
    }
}
