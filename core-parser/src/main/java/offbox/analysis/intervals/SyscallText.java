package offbox.analysis.intervals;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import offbox.arch.syscalls.ArgumentDecoder;
import offbox.arch.syscalls.SyscallAbi;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;

/** System calls read as they do in C, with their arguments and results. */
public final class SyscallText extends IntervalText {
    private static final List<LabelKey> IN_HEADLINE =
            List.of(LabelKeys.SYSCALL_NAME, LabelKeys.ARGUMENTS, LabelKeys.RESULT, LabelKeys.ERRNO);

    private final LabelColumn arguments;
    private final LabelColumn results;
    private final LabelColumn errors;
    private final Map<String, ArgumentDecoder> decoders = new ConcurrentHashMap<>();

    public SyscallText(Profile profile) {
        super(profile, IntervalKind.SYSCALL);
        arguments = table.label(LabelKeys.ARGUMENTS);
        results = table.label(LabelKeys.RESULT);
        errors = table.label(LabelKeys.ERRNO);
    }

    /** "openat(AT_FDCWD, 0x55d0c2a4, O_RDONLY, 0) = -1 ENOENT" */
    @Override
    public String headline(int row) {
        return table.name(row) + "(" + arguments(row) + ") = " + result(row);
    }

    @Override
    boolean isInHeadline(LabelKey key) {
        return IN_HEADLINE.contains(key);
    }

    /** "?" if the entry was not recorded. */
    public String arguments(int row) {
        if (table.extent(row) == Extent.EXIT_ONLY) {
            return "?";
        }
        StringJoiner text = new StringJoiner(", ");
        ArgumentDecoder decoder = decoder(row);
        for (int index = 0; index < arguments.wordCount(row); index++) {
            text.add(decoder.argument(table.name(row), index, arguments.word(row, index)));
        }
        return text.toString();
    }

    /** A failure is "-1 ENOENT". "?" if the exit was not recorded. */
    public String result(int row) {
        if (!results.has(row)) {
            return "?";
        }
        return table.failed(row) ? "-1 " + errors.text(row) : decoder(row).result(table.name(row), results.number(row));
    }

    private ArgumentDecoder decoder(int row) {
        return decoders.computeIfAbsent(
                profile.threads().get(table.thread(row)).abi(), machine -> new ArgumentDecoder(SyscallAbi.of(machine)));
    }
}
