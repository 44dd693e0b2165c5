package offbox.load.perf;

import java.nio.ByteOrder;
import java.util.List;
import offbox.arch.Architectures;
import offbox.perfdata.EventAttr;
import offbox.perfdata.EventList;
import offbox.perfdata.Features;
import offbox.perfdata.PerfData;
import offbox.perfdata.SideRecord;
import offbox.perfdata.SideRecords;
import offbox.profile.RecordingInfo;
import offbox.profile.RecordingInfo.CallGraph;
import org.jspecify.annotations.Nullable;

/** What a recording says of its machine, or gives away where its header was never written. */
final class RecordingFacts {
    private RecordingFacts() {}

    static RecordingInfo of(PerfData data, SideRecords records) {
        Features features = data.features();
        return new RecordingInfo(
                features.arch() != null ? features.arch() : guessArchitecture(data, records),
                data.order(),
                features.hostname(),
                features.kernelRelease(),
                features.perfVersion(),
                features.cpuModel(),
                features.cpuCount(),
                features.memoryBytes(),
                features.commandLine(),
                isUnwoundOnDevice(data) ? CallGraph.DWARF : callGraph(data.events()),
                records.lostCount());
    }

    /** The registers are the kernel's, so they come before paths, which may be those of a 32-bit program. */
    private static @Nullable String guessArchitecture(PerfData data, SideRecords records) {
        for (int event = 0; event < data.events().size(); event++) {
            String arch = Architectures.guessFromRegisters(
                    data.events().attr(event).userRegisterMask(), data.order() == ByteOrder.BIG_ENDIAN);
            if (arch != null) {
                return arch;
            }
        }
        for (SideRecord record : records.changes()) {
            String arch = record instanceof SideRecord.Mmap mmap ? Architectures.guessFromPath(mmap.path()) : null;
            if (arch != null) {
                return arch;
            }
        }
        return null;
    }

    private static CallGraph callGraph(EventList events) {
        CallGraph best = CallGraph.NONE;
        for (int event = 0; event < events.size(); event++) {
            EventAttr attr = events.attr(event);
            CallGraph own = attr.hasStackCopy()
                    ? CallGraph.DWARF
                    : attr.hasLbrCallStack()
                            ? CallGraph.LBR
                            : attr.hasChain() ? CallGraph.FRAME_POINTER : CallGraph.NONE;
            best = own.compareTo(best) > 0 && !attr.isDummy() ? own : best;
        }
        return best;
    }

    /** For an architecture that Offbox does not know. */
    static int guessWordSize(SideRecords records) {
        for (SideRecord record : records.changes()) {
            if (record instanceof SideRecord.Mmap mmap && mmap.start() >>> 32 != 0) {
                return 8;
            }
        }
        return 4;
    }

    /** With -g, simpleperf unwinds each stack copy itself and stores the chain. */
    private static boolean isUnwoundOnDevice(PerfData data) {
        List<String> words = data.features().commandLine();
        return data.features().simpleperf().isPresent()
                && (words.contains("-g") || words.stream().anyMatch(word -> word.startsWith("dwarf")));
    }
}
