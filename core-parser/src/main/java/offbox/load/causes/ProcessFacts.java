package offbox.load.causes;

import java.util.Map;
import offbox.bytes.Bytes;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** What a recording and its binaries tell about processes, beyond their samples. */
public interface ProcessFacts {
    ProcessFacts NONE = new ProcessFacts() {};
    /** The global variable that holds an address, under its readable name and at its address in that process. */
    default @Nullable Symbol variableAt(int pid, long time, long address) {
        return null;
    }
    /** What the {@link PointerArgument} of the call that began at this time pointed to, if a stack copy holds it. */
    default byte @Nullable [] onStack(int tid, long time) {
        return null;
    }
    /** A binary's constant data from an address on, or null. */
    default @Nullable Bytes constantsFrom(int pid, long time, long address) {
        return null;
    }
    /** The targets of a process's descriptors when the recorder attached to it. */
    default Map<Integer, String> descriptorsAtStart(int pid) {
        return Map.of();
    }
    /** By event, the functions whose names a probe's name could not spell. */
    default Map<String, String> spanNames() {
        return Map.of();
    }
}
