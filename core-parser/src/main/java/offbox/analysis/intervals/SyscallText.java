package offbox.analysis.intervals;

import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import offbox.arch.syscalls.ArgumentDecoder;
import offbox.arch.syscalls.SyscallAbi;
import offbox.profile.Profile;
import offbox.profile.SyscallTable;
import offbox.text.Units;

/** The system calls of a profile in words, by row. Safe on any thread. */
public final class SyscallText {
    private final Profile profile;
    private final SyscallTable table;
    private final Map<String, ArgumentDecoder> decoders = new ConcurrentHashMap<>();

    public SyscallText(Profile profile) {
        this.profile = profile;
        table = profile.syscalls();
    }

    /** "openat(AT_FDCWD, 0x55d0c2a4, O_RDONLY, 0) = -1 ENOENT" */
    public String call(int row) {
        return table.name(row) + "(" + arguments(row) + ") = " + result(row);
    }

    /** "?" if the entry was not recorded. */
    public String arguments(int row) {
        if (table.extent(row) == SyscallTable.Extent.EXIT_ONLY) {
            return "?";
        }
        StringJoiner text = new StringJoiner(", ");
        ArgumentDecoder decoder = decoder(row);
        for (int index = 0; index < table.argumentCount(row); index++) {
            text.add(decoder.argument(table.name(row), index, table.argument(row, index)));
        }
        return text.toString();
    }

    /** A failure reads as it does in C, "-1 ENOENT". "?" if the exit was not recorded. */
    public String result(int row) {
        if (!table.hasResult(row)) {
            return "?";
        }
        return table.failed(row) ? "-1 " + table.errno(row) : decoder(row).result(table.name(row), table.result(row));
    }

    /** "1.25 ms"; "≥ 1.25 ms" for an unfinished call; "?" if it is not known. */
    public String duration(int row) {
        if (table.extent(row) == SyscallTable.Extent.WHOLE) {
            return Units.duration(table.span(row));
        }
        return table.span(row) > 0 ? "≥ " + Units.duration(table.span(row)) : "?";
    }

    /** Why a call has no duration; empty if it has one. */
    public String remark(int row) {
        return switch (table.extent(row)) {
            case WHOLE -> "";
            case EXIT_ONLY -> "entry not recorded";
            case ENTRY_ONLY -> "exit not recorded";
            case UNFINISHED -> "unfinished";
        };
    }

    private ArgumentDecoder decoder(int row) {
        return decoders.computeIfAbsent(
                profile.threads().get(table.thread(row)).abi(), machine -> new ArgumentDecoder(SyscallAbi.of(machine)));
    }
}
