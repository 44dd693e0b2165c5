package offbox.process;

import offbox.binaries.RecordedBinary;

/**
 * Executable memory, from {@code time} until a later mapping covers it.
 *
 * @param binary an index into {@link ProcessHistory#binaries()}
 * @param shift what turns a run-time address into the place that {@link RecordedBinary.Kind} locates code by
 */
public record Mapping(long time, long start, long length, long shift, int binary) {
    boolean covers(long address) {
        return Long.compareUnsigned(address - start, length) < 0;
    }
}
