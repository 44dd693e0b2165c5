package offbox.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The system calls of a recording in order of start, so that a time range is a run of rows. */
public final class SyscallTable {
    public static final long NO_DURATION = -1;
    public static final SyscallTable EMPTY = new Builder(0).build();

    /** Ids of names and of errno values are 16 bits wide. */
    public static final int MAX_NAMES = Short.MAX_VALUE;

    private static final Extent[] EXTENTS = Extent.values();
    private static final short NO_ERRNO = -1;

    /** How much of a call was recorded. */
    public enum Extent {
        /** Entry and exit. Only these calls have a duration. */
        WHOLE,
        /** Only the exit, whose time stands in for the start. */
        EXIT_ONLY,
        /** Only the entry: the exit was lost or not asked for. */
        ENTRY_ONLY,
        /** Still open when its thread or the recording ended. */
        UNFINISHED
    }

    private final long[] starts;
    private final long[] spans;
    private final int[] threads;
    private final short[] cpus;
    private final short[] nameIds;
    private final byte[] extents;
    private final long[] results;
    private final short[] errnoIds;
    private final int[] stacks;
    private final int[] argumentEnds;
    private final long[] arguments;
    private final List<String> names;
    private final List<String> errnos;

    private SyscallTable(Builder rows) {
        rows.resize(rows.size);
        starts = rows.starts;
        spans = rows.spans;
        threads = rows.threads;
        cpus = rows.cpus;
        nameIds = rows.nameIds;
        extents = rows.extents;
        results = rows.results;
        errnoIds = rows.errnoIds;
        stacks = rows.stacks;
        argumentEnds = rows.argumentEnds;
        arguments = Arrays.copyOf(rows.arguments, rows.argumentCount);
        names = List.copyOf(rows.names.texts);
        errnos = List.copyOf(rows.errnos.texts);
    }

    public int size() {
        return starts.length;
    }

    /** In nanoseconds, on the recording's clock. */
    public long start(int row) {
        return starts[row];
    }

    public Extent extent(int row) {
        return EXTENTS[extents[row]];
    }

    /** {@link #NO_DURATION} unless the call is {@link Extent#WHOLE}. */
    public long duration(int row) {
        return extent(row) == Extent.WHOLE ? spans[row] : NO_DURATION;
    }

    /** How long the call is known to have taken: its duration, the lower bound of an unfinished call, or else 0. */
    public long span(int row) {
        return spans[row];
    }

    /** An index into {@link Profile#threads()}. */
    public int thread(int row) {
        return threads[row];
    }

    /** Where the call began, or {@link SampleTable#NO_CPU}. */
    public int cpu(int row) {
        return cpus[row];
    }

    /** An index into {@link #names()}. */
    public int nameId(int row) {
        return nameIds[row];
    }

    public String name(int row) {
        return names.get(nameIds[row]);
    }

    /** The distinct names, in order of first use. A number that has no name is "syscall_999". */
    public List<String> names() {
        return names;
    }

    public int argumentCount(int row) {
        return argumentEnds[row] - firstArgument(row);
    }

    public long argument(int row, int index) {
        return arguments[firstArgument(row) + index];
    }

    public boolean hasResult(int row) {
        return extent(row) == Extent.WHOLE || extent(row) == Extent.EXIT_ONLY;
    }

    /** As the kernel returned it, so a failure is the negated error number; 0 without {@link #hasResult}. */
    public long result(int row) {
        return results[row];
    }

    public boolean failed(int row) {
        return errnoIds[row] != NO_ERRNO;
    }

    /** "ENOENT", if the call failed. */
    public @Nullable String errno(int row) {
        return failed(row) ? errnos.get(errnoIds[row]) : null;
    }

    /**
     * The caller's user stack with a {@link Function.Kind#SYSCALL} leaf, as an id of {@link Profile#stacks()}.
     * {@link StackTable#NONE} if the profile was loaded without stacks.
     */
    public int stack(int row) {
        return stacks[row];
    }

    public int firstRowAtOrAfter(long time) {
        return TimeOrder.firstAtOrAfter(starts, time);
    }

    private int firstArgument(int row) {
        return row == 0 ? 0 : argumentEnds[row - 1];
    }

    /** Takes rows in order of start. It hands its columns to the table, so it builds only once. */
    public static final class Builder {
        private final Texts names = new Texts();
        private final Texts errnos = new Texts();
        private long[] starts = {};
        private long[] spans = {};
        private int[] threads = {};
        private short[] cpus = {};
        private short[] nameIds = {};
        private byte[] extents = {};
        private long[] results = {};
        private short[] errnoIds = {};
        private int[] stacks = {};
        private int[] argumentEnds = {};
        private long[] arguments = {};
        private int argumentCount;
        private int size;

        public Builder(int expectedRows) {
            resize(expectedRows);
        }

        /** Adds a call that is {@link Extent#ENTRY_ONLY} until {@link #end} says otherwise, and returns its row. */
        public int add(long start, int thread, int cpu, String name, int stack) {
            if (size > 0 && start < starts[size - 1]) {
                throw new IllegalArgumentException("system calls must be added in order of start");
            }
            if (size == starts.length) {
                resize(size + size / 2 + 16);
            }
            starts[size] = start;
            threads[size] = thread;
            cpus[size] = (short) cpu;
            nameIds[size] = names.id(name);
            extents[size] = (byte) Extent.ENTRY_ONLY.ordinal();
            errnoIds[size] = NO_ERRNO;
            stacks[size] = stack;
            argumentEnds[size] = argumentCount;
            return size++;
        }

        /** Gives the row that was added last its next argument. */
        public Builder argument(long value) {
            if (argumentCount == arguments.length) {
                arguments = Arrays.copyOf(arguments, Math.addExact(argumentCount, argumentCount / 2 + 64));
            }
            arguments[argumentCount++] = value;
            argumentEnds[size - 1] = argumentCount;
            return this;
        }

        public Builder end(int row, Extent extent, long span, long result, @Nullable String errno) {
            extents[row] = (byte) extent.ordinal();
            spans[row] = span;
            results[row] = result;
            errnoIds[row] = errno == null ? NO_ERRNO : errnos.id(errno);
            return this;
        }

        public SyscallTable build() {
            return new SyscallTable(this);
        }

        private void resize(int rows) {
            if (rows == starts.length) {
                return;
            }
            starts = Arrays.copyOf(starts, rows);
            spans = Arrays.copyOf(spans, rows);
            threads = Arrays.copyOf(threads, rows);
            cpus = Arrays.copyOf(cpus, rows);
            nameIds = Arrays.copyOf(nameIds, rows);
            extents = Arrays.copyOf(extents, rows);
            results = Arrays.copyOf(results, rows);
            errnoIds = Arrays.copyOf(errnoIds, rows);
            stacks = Arrays.copyOf(stacks, rows);
            argumentEnds = Arrays.copyOf(argumentEnds, rows);
        }
    }

    private static final class Texts {
        private final List<String> texts = new ArrayList<>();
        private final Map<String, Short> ids = new HashMap<>();

        short id(String text) {
            Short id = ids.get(text);
            if (id == null) {
                if (texts.size() == MAX_NAMES) {
                    throw new IllegalArgumentException("more than " + MAX_NAMES + " names of system calls");
                }
                id = (short) texts.size();
                ids.put(text, id);
                texts.add(text);
            }
            return id;
        }
    }
}
