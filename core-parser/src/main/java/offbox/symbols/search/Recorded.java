package offbox.symbols.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.binaries.Provenance;
import offbox.binaries.RecordedBinary;
import offbox.sources.FileStamp;
import offbox.sources.ThisMachine;
import org.jspecify.annotations.Nullable;

/** What the loader has told of the whole recording, for the search of each of its binaries. */
public final class Recorded {
    public static final Recorded NOTHING = new Recorded(List.of(), Provenance.UNKNOWN);

    final List<RecordedBinary> binaries;
    final Provenance provenance;
    private final Map<String, List<RecordedBinary>> byPath = new HashMap<>();
    private @Nullable Boolean hasFilesHere;

    public Recorded(List<RecordedBinary> binaries, Provenance provenance) {
        this.binaries = List.copyOf(binaries);
        this.provenance = provenance;
        for (RecordedBinary binary : binaries) {
            if (!byPath.containsKey(binary.path())) {
                byPath.put(binary.path(), new ArrayList<>(1));
            }
            byPath.get(binary.path()).add(binary);
        }
    }

    /** The other files that had its path. */
    List<RecordedBinary> rivalsOf(RecordedBinary binary) {
        List<RecordedBinary> rivals = new ArrayList<>();
        for (RecordedBinary other : byPath.getOrDefault(binary.path(), List.of())) {
            if (other.isRivalOf(binary)) {
                rivals.add(other);
            }
        }
        return rivals;
    }

    /** Whether this machine has a recorded inode at a recorded path, which speaks for a recording without a header. */
    synchronized boolean hasFilesOn(ThisMachine machine) {
        if (hasFilesHere == null) {
            hasFilesHere = binaries.stream()
                    .anyMatch(binary -> binary.inode() != 0
                            && machine.root().at(binary.path()).stream()
                                    .map(candidate -> FileStamp.of(candidate.file()))
                                    .anyMatch(stamp -> stamp != null && stamp.hasInode(binary.inode())));
        }
        return hasFilesHere;
    }
}
