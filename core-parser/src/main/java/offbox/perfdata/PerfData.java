package offbox.perfdata;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;

/**
 * A recording in file, pipe or folder form: its header, and where its records lie. A pipe's events and features are
 * records, so they are known only once a {@link RecordScanner} has passed them.
 */
public final class PerfData {
    private static final long MAGIC = 0x32454c4946524550L;
    /** "PERFFILE", of perf before 3.4. It reads the same in both byte orders. */
    private static final long OLD_MAGIC = 0x454c494646524550L;

    private static final int PIPE_HEADER_SIZE = 16;
    private static final int FEATURE_BITS_OFFSET = 72;
    private static final int FULL_HEADER_SIZE = 104;
    private static final int SECTION_SIZE = 16;

    private final Bytes file;
    private final EventList events = new EventList();
    private final Features features = new Features(events);
    private final List<Bytes> parts = new ArrayList<>();
    private long recordsStart = PIPE_HEADER_SIZE;
    private long recordsEnd;
    private boolean unfinished;
    private long missingBytes;
    private int missingFeatures;

    /**
     * Reads the header.
     *
     * @throws MalformedException if that is too damaged to find the events
     */
    public PerfData(Bytes bytes) {
        Bytes little = bytes.withOrder(ByteOrder.LITTLE_ENDIAN);
        boolean isLittle = little.u64(0) == MAGIC || (little.u64(0) == OLD_MAGIC && little.u32(8) != 0);
        file = isLittle ? little : bytes.withOrder(ByteOrder.BIG_ENDIAN);
        recordsEnd = file.size();
        if (file.u64(8) != PIPE_HEADER_SIZE) {
            readEvents();
            locateRecords();
        }
    }

    public static boolean startsWithMagic(Bytes bytes) {
        long magic =
                bytes.size() < 8 ? 0 : bytes.withOrder(ByteOrder.LITTLE_ENDIAN).u64(0);
        return magic == MAGIC || Long.reverseBytes(magic) == MAGIC || magic == OLD_MAGIC;
    }

    /** What offbox record added to the file; {@link RecorderNotes#NONE} for any other. */
    public RecorderNotes notes() {
        return RecorderNotes.in(file);
    }

    /** Adds the data.N files that perf record --threads writes beside the header's file. */
    public void addThreadFiles(Path headerFile) throws IOException {
        if (!features.isDirectory() && !(unfinished && headerFile.endsWith("data"))) {
            return;
        }
        for (int n = 0; Files.isRegularFile(headerFile.resolveSibling("data." + n)); n++) {
            parts.add(Bytes.map(headerFile.resolveSibling("data." + n)).withOrder(order()));
        }
    }

    private void readEvents() {
        long entrySize = file.u64(16);
        Bytes table = section(24);
        if (entrySize <= SECTION_SIZE || entrySize > table.size()) {
            throw new MalformedException("its header describes no event");
        }
        long idBytes = 0;
        for (long at = 0; at + entrySize <= table.size(); at += entrySize) {
            long idSection = at + entrySize - SECTION_SIZE;
            Bytes ids = file.slice(table.u64(idSection), table.u64(idSection + 8));
            idBytes += ids.size();
            if (idBytes > file.size()) {
                throw new MalformedException("its events claim more ids than it has room for");
            }
            events.add(new EventAttr(table.slice(at, entrySize - SECTION_SIZE)), ids);
        }
    }

    private void locateRecords() {
        recordsStart = file.u64(40);
        long size = file.u64(48);
        if (!file.holds(recordsStart, 0)) {
            throw new MalformedException("it ends before its first record");
        }
        if (size == 0) {
            unfinished = true;
        } else if (file.holds(recordsStart, size)) {
            recordsEnd = recordsStart + size;
            readFeatures();
        } else {
            missingBytes = Math.max(1, size - (file.size() - recordsStart));
        }
    }

    private void readFeatures() {
        if (file.u64(8) < FULL_HEADER_SIZE) {
            return;
        }
        // The bits are an array of the writer's long. A host name, or in the oldest files build ids, tell its size.
        boolean wide = featureBit(Features.HOSTNAME, 8) || featureBit(Features.BUILD_IDS, 8);
        int wordSize = order() == ByteOrder.BIG_ENDIAN && !wide ? 4 : 8;
        long entry = recordsEnd;
        for (int feature = 0; feature < 256; feature++) {
            if (featureBit(feature, wordSize)) {
                try {
                    features.read(feature, section(entry));
                } catch (MalformedException e) {
                    missingFeatures++;
                }
                entry += SECTION_SIZE;
            }
        }
    }

    private boolean featureBit(int feature, int wordSize) {
        int bits = 8 * wordSize;
        long word = file.word(FEATURE_BITS_OFFSET + (long) (feature / bits) * wordSize, wordSize);
        return (word >>> (feature % bits) & 1) != 0;
    }

    private Bytes section(long at) {
        return file.slice(file.u64(at), file.u64(at + 8));
    }

    /** A fresh reader for each file of records. */
    List<StoredRecords> openParts() {
        List<StoredRecords> readers = new ArrayList<>();
        readers.add(new StoredRecords(file, recordsStart, recordsEnd));
        for (Bytes part : parts) {
            readers.add(new StoredRecords(part, 0, part.size()));
        }
        return readers;
    }

    public ByteOrder order() {
        return file.order();
    }

    public EventList events() {
        return events;
    }

    public Features features() {
        return features;
    }

    /** perf was killed, or still runs: it has not written the size and the features. */
    public boolean isUnfinished() {
        return unfinished;
    }

    /** How many bytes of records the header promises beyond the end of the file. */
    public long missingBytes() {
        return missingBytes;
    }

    /** How many features lie beyond the end of the file. */
    public int missingFeatures() {
        return missingFeatures;
    }

    /** This is the header of a folder, without the files that hold the samples. */
    public boolean lacksThreadFiles() {
        return features.isDirectory() && parts.isEmpty();
    }
}
