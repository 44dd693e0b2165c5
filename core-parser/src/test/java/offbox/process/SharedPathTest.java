package offbox.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.perfdata.Features;
import offbox.perfdata.SideRecord;
import org.junit.jupiter.api.Test;

/** Which of the files at one path gets the build id that perf listed for the path. */
class SharedPathTest {
    private static final BuildId ONE = new BuildId("11".repeat(20));
    private static final BuildId TWO = new BuildId("22".repeat(20));
    private static final long DISK = 8L << 32;

    private final List<SideRecord> records = new ArrayList<>();
    private long time = 1;

    private void map(int pid, String path, long length, long device, long inode, long generation) {
        records.add(new SideRecord.Mmap(
                time++,
                pid,
                false,
                0x7f0000000000L + (time << 24),
                length,
                0x1000,
                path,
                inode,
                null,
                device,
                generation));
    }

    private List<RecordedBinary> at(String path, Features.KnownBinary... listed) {
        return new ProcessHistory(records, List.of(listed), 8)
                .binaries().stream()
                        .filter(binary -> binary.path().equals(path))
                        .toList();
    }

    private static Features.KnownBinary libc(BuildId id) {
        return new Features.KnownBinary("/libc", id, false);
    }

    private void hostAndContainer(long lengthInContainer) {
        map(1, "/ld", 0x1000, DISK, 10, 1);
        map(1, "/libc", 0x5000, DISK, 11, 1);
        map(2, "/ld", 0x1000, DISK, 20, 1);
        map(2, "/libc", lengthInContainer, DISK, 21, 1);
    }

    @Test
    void aContainersFileThatIsMappedAlikeDoesNotGetTheHostsId() {
        hostAndContainer(0x5000);
        assertThat(at("/libc", libc(ONE)))
                .extracting(RecordedBinary::buildId, RecordedBinary::deleted)
                .containsExactly(tuple(ONE, false), tuple(null, false));
    }

    @Test
    void filesThatAreMappedDifferentlyBothKeepItUntilALayoutDecides() {
        hostAndContainer(0x6000);
        assertThat(at("/libc", libc(ONE))).extracting(RecordedBinary::buildId).containsExactly(ONE, ONE);
    }

    @Test
    void anIdForEachFileIsSharedOutInTheOrderOfTheTable() {
        hostAndContainer(0x5000);
        Features.KnownBinary ld = new Features.KnownBinary("/ld", ONE, false);
        assertThat(at("/libc", libc(ONE), ld, libc(TWO)))
                .extracting(RecordedBinary::buildId)
                .containsExactly(ONE, TWO);
        // A sorted table has the larger inode first.
        assertThat(at("/libc", ld, libc(ONE), libc(TWO)))
                .extracting(RecordedBinary::buildId)
                .containsExactly(TWO, ONE);
    }

    @Test
    void aReusedInodeIsAnotherFileAndOnlyTheLastHasTheId() {
        map(1, "/libc", 0x5000, DISK, 11, 1);
        map(2, "/libc", 0x5000, DISK, 11, 2);
        assertThat(at("/libc", libc(ONE)))
                .extracting(RecordedBinary::buildId, RecordedBinary::deleted)
                .containsExactly(tuple(null, true), tuple(ONE, false));
    }

    @Test
    void oneInodeIsTwoFilesOnTwoDisksButOneInTwoOverlays() {
        map(1, "/libc", 0x5000, DISK, 11, 1);
        map(2, "/libc", 0x5000, DISK + 1, 11, 1);
        map(1, "/ld", 0x1000, 40, 10, 0);
        map(2, "/ld", 0x1000, 41, 10, 0);
        assertThat(at("/libc")).hasSize(2);
        assertThat(at("/ld")).hasSize(1);
    }

    @Test
    void aRuntimesMemoryWhereALibraryOnceLayIsNoCopyOfIt() {
        map(1, "/app", 0x1000, DISK, 9, 1);
        records.add(new SideRecord.Mmap(5, 1, false, 0x7e0000000000L, 0x8000, 0x1000, "/plugin", 11, null));
        records.add(new SideRecord.Mmap(6, 1, false, 0x7e0000002000L, 0x1000, 0, "//anon", 0, null));
        records.add(new SideRecord.Mmap(
                7, 1, false, 0x7e0000100000L, 0x1000, 0x4000, "/memfd:doublemapper (deleted)", 5, null));
        ProcessHistory history = new ProcessHistory(records, List.of(), 8);
        for (long address : new long[] {0x7e0000002010L, 0x7e0000100010L}) {
            assertThat(history.binaries()
                            .get(history.spaceOf(1, 9).find(address, 9).binary())
                            .kind())
                    .isEqualTo(RecordedBinary.Kind.JIT);
        }
    }
}
