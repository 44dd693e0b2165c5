package offbox.profile;

import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was recorded, where and how. Whatever the recording does not say is null, empty or 0.
 *
 * @param arch as uname names it
 * @param lost how many records the kernel dropped
 */
public record RecordingInfo(
        @Nullable String arch,
        ByteOrder byteOrder,
        @Nullable String hostname,
        @Nullable String kernelRelease,
        @Nullable String perfVersion,
        @Nullable String cpuModel,
        int cpuCount,
        long memoryBytes,
        List<String> commandLine,
        CallGraph callGraph,
        long lost) {

    public static final RecordingInfo UNKNOWN = new RecordingInfo(
            null, ByteOrder.LITTLE_ENDIAN, null, null, null, null, 0, 0, List.of(), CallGraph.NONE, 0);

    public enum CallGraph {
        NONE,
        FRAME_POINTER,
        LBR,
        DWARF
    }

    public RecordingInfo {
        commandLine = List.copyOf(commandLine);
    }
}
