package offbox.arch.syscalls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Spells the arguments and results of system calls as their caller wrote them. A pointer stays a number. */
public final class ArgumentDecoder {
    private static final int AT_FDCWD = -100;
    private static final Set<String> RETURN_AN_ADDRESS = Set.of("mmap", "mmap2", "mremap", "brk", "shmat");

    private record Constant(long value, String name) {}

    private final SyscallAbi abi;
    /** Each group in ascending order. */
    private final Map<String, List<Constant>> groups = new HashMap<>();

    public ArgumentDecoder(SyscallAbi abi) {
        this.abi = abi;
        for (String[] row : AbiTables.rows("constants")) {
            if (row.length == 3 || Arrays.asList(row).subList(3, row.length).contains(abi.table())) {
                groups.computeIfAbsent(row[0], group -> new ArrayList<>())
                        .add(new Constant(Long.parseLong(row[1]), row[2]));
            }
        }
    }

    public static String hex(long value) {
        return "0x" + Long.toHexString(value);
    }

    public String argument(String call, int index, long value) {
        List<String> types = abi.argumentTypes(call);
        String type = index < types.size() ? types.get(index) : "hex";
        return switch (type) {
            case "fd", "int" -> Integer.toString((int) value);
            case "dirfd" -> (int) value == AT_FDCWD ? "AT_FDCWD" : Integer.toString((int) value);
            case "ptr" -> value == 0 ? "NULL" : hex(value);
            case "long" -> Long.toString(abi.is32Bit() ? (int) value : value);
            case "size" -> Long.toUnsignedString(value);
            case "mode" -> (value & 0xffff) == 0 ? "0" : "0" + Long.toOctalString(value & 0xffff);
            case "hex" -> value == 0 ? "0" : hex(value);
            default -> constants(type, value & 0xffffffffL);
        };
    }

    public String result(String call, long result) {
        return RETURN_AN_ADDRESS.contains(call) ? hex(result) : Long.toString(result);
    }

    /** For the types "=choice", "|flags" and "=choice|flags". */
    private String constants(String type, long value) {
        int bar = type.indexOf('|');
        if (bar < 0) {
            String name = nameOf(type.substring(1), value);
            return name != null ? name : unnamed(value);
        }
        String flagGroup = type.substring(bar + 1);
        StringJoiner text = new StringJoiner("|");
        long left = value;
        if (bar > 0) {
            String choiceGroup = type.substring(1, bar);
            long choice = value & choiceMask(choiceGroup);
            String name = nameOf(choiceGroup, choice);
            if (name != null) {
                text.add(name);
                left -= choice;
            }
        }
        left = addFlags(flagGroup, left, text);
        if (left != 0) {
            text.add(hex(left));
        }
        if (text.length() > 0) {
            return text.toString();
        }
        String none = nameOf(flagGroup, 0);
        return none != null ? none : "0";
    }

    /** Returns the bits that have no name. The highest go first, as some flags (O_SYNC) include lower ones. */
    private long addFlags(String group, long value, StringJoiner text) {
        List<Constant> flags = group(group);
        List<String> set = new ArrayList<>();
        long left = value;
        for (int i = flags.size() - 1; i >= 0; i--) {
            Constant flag = flags.get(i);
            if (flag.value() != 0 && (left & flag.value()) == flag.value()) {
                set.add(0, flag.name());
                left -= flag.value();
            }
        }
        set.forEach(text::add);
        return left;
    }

    private long choiceMask(String group) {
        List<Constant> choices = group(group);
        return Long.highestOneBit(choices.get(choices.size() - 1).value()) * 2 - 1;
    }

    private @Nullable String nameOf(String group, long value) {
        for (Constant constant : group(group)) {
            if (constant.value() == value) {
                return constant.name();
            }
        }
        return null;
    }

    private static String unnamed(long value) {
        return value < 256 ? Long.toString(value) : hex(value);
    }

    private List<Constant> group(String name) {
        return groups.getOrDefault(name, List.of());
    }
}
