package offbox.load.script;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import offbox.arch.syscalls.SyscallAbi;
import org.jspecify.annotations.Nullable;

/** "NR 0 (3, 7ffd0, 340, 0, 0, 0)" and "NR 0 = 832"; or for one call, "fd: 0x00000003, count: 0x340" and "0x340". */
final class SyscallFields extends PrintedFields {
    private static final Pattern ARGUMENT = Pattern.compile("(?:^|, )(\\w+): ");
    private static final int HIGHEST_NUMBER = 1024;

    /** Newer kernels print the flags of open by name. These are the same on all architectures that Offbox knows. */
    private static final Map<String, Long> OPEN_FLAGS = Map.of(
            "O_RDONLY",
            0L,
            "O_WRONLY",
            1L,
            "O_RDWR",
            2L,
            "O_CREAT",
            0x40L,
            "O_EXCL",
            0x80L,
            "O_NOCTTY",
            0x100L,
            "O_TRUNC",
            0x200L,
            "O_APPEND",
            0x400L,
            "O_NONBLOCK",
            0x800L,
            "O_CLOEXEC",
            0x80000L);

    private final boolean isEntry;
    private final boolean raw;
    private final int number;
    private final int firstValue;
    private final long callNumber;
    private final List<String> arguments;

    /** By argument: the field for the text that newer kernels print after a pointer, or -1. */
    private final int[] copies;

    SyscallFields(String name, String first, @Nullable String machine) {
        super(name);
        isEntry = name.startsWith("sys_enter");
        String call = name.replaceFirst("sys_(enter|exit)_?", "");
        raw = call.isEmpty();
        callNumber = raw ? 0 : numberOf(call, machine);
        number = layout.integer(raw ? "id" : "__syscall_nr");
        firstValue = number + 1;
        arguments = isEntry && !raw ? namesIn(first, ARGUMENT) : List.of();
        arguments.forEach(layout::word);
        copies = arguments.stream()
                .mapToInt(argument ->
                        Pattern.compile(argument + ": \\w+ \"").matcher(first).find()
                                ? layout.text("__" + argument + "_val")
                                : -1)
                .toArray();
        if (!isEntry) {
            layout.signedWord("ret");
        } else if (raw) {
            layout.words("args", SyscallAbi.MAX_ARGUMENTS);
        }
    }

    /** The text has no number. One below -1 that only this call has pairs its entry with its exit just as well. */
    private static long numberOf(String call, @Nullable String machine) {
        SyscallAbi abi = SyscallAbi.of(machine == null ? "" : machine);
        for (int number = 0; number < HIGHEST_NUMBER; number++) {
            if (call.equals(abi.name(number))) {
                return number;
            }
        }
        return -2L - (call.hashCode() >>> 2);
    }

    @Override
    boolean read(String text, int tid, ScriptFrames stack) {
        try {
            return raw ? readRaw(text) : readNamed(text);
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            return false;
        }
    }

    private boolean readRaw(String text) {
        int at = text.indexOf(' ', "NR ".length());
        layout.set(number, Long.parseLong(text, "NR ".length(), at, 10));
        if (!isEntry) {
            layout.set(firstValue, Long.parseLong(text, at + " = ".length(), text.length(), 10));
            return true;
        }
        for (int index = 0; index < SyscallAbi.MAX_ARGUMENTS; index++) {
            int start = at + ", ".length();
            at = text.indexOf(index < SyscallAbi.MAX_ARGUMENTS - 1 ? ',' : ')', start);
            layout.setElement(firstValue, index, Long.parseUnsignedLong(text, start, at, 16));
        }
        return true;
    }

    private boolean readNamed(String text) {
        layout.set(number, callNumber);
        if (!isEntry) {
            layout.set(firstValue, valueAt(text, 0));
            return true;
        }
        int at = 0;
        for (int index = 0; index < arguments.size(); index++) {
            String key = (index == 0 ? "" : ", ") + arguments.get(index) + ": ";
            at = text.indexOf(key, at);
            if (at < 0) {
                return false;
            }
            at += key.length();
            layout.set(firstValue + index, valueAt(text, at));
            int opening = text.indexOf(' ', at) + 1;
            if (copies[index] >= 0 && text.startsWith("\"", opening)) {
                at = index + 1 == arguments.size()
                        ? text.length() - 1
                        : text.indexOf("\", " + arguments.get(index + 1) + ": ", opening + 1);
                if (at <= opening) {
                    at = opening;
                } else {
                    layout.set(copies[index], text.substring(opening + 1, at));
                }
            }
        }
        return true;
    }

    private static long valueAt(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) != ',' && text.charAt(end) != ' ') {
            end++;
        }
        long value = 0;
        for (String part : text.substring(start, end).split("\\|", -1)) {
            if (part.startsWith("0x")) {
                value |= Long.parseUnsignedLong(part.substring(2), 16);
            } else if (Character.isLetter(part.charAt(0))) {
                value |= OPEN_FLAGS.getOrDefault(part, 0L);
            } else {
                value |= Long.decode(part);
            }
        }
        return value;
    }
}
