package offbox.arch.syscalls;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The system calls of one architecture at one word size. */
public final class SyscallAbi {
    public static final int MAX_ARGUMENTS = 6;

    private static final int MAX_ERRNO = 4095;
    /** Every Linux architecture agrees on the error numbers up to ERANGE. */
    private static final int LAST_COMMON_ERRNO = 34;

    private static final long X32_BIT = 0x40000000;
    private static final String UNKNOWN = "";
    private static final Map<String, SyscallAbi> LOADED = new ConcurrentHashMap<>();

    private final String table;
    private final Map<Long, String> names = new HashMap<>();
    private final Map<String, List<String>> signatures = new HashMap<>();
    private final Map<Integer, String> errnos = new HashMap<>();

    private SyscallAbi(String table) {
        this.table = table;
        if (isKnown()) {
            for (String[] row : AbiTables.rows(table)) {
                names.put(Long.parseLong(row[0]), row[1]);
            }
            for (String[] row : AbiTables.rows("signatures")) {
                addSignatures(Arrays.asList(row));
            }
        }
        for (String[] row : AbiTables.rows("errno")) {
            int number = Integer.parseInt(row[1]);
            if (isKnown() || number <= LAST_COMMON_ERRNO) {
                errnos.put(number, row[2]);
            }
        }
    }

    /** For an architecture as uname names it. One that has no table here gives numbers instead of names. */
    public static SyscallAbi of(String machine) {
        String table = tableOf(machine);
        SyscallAbi abi = LOADED.get(table);
        if (abi == null) {
            abi = new SyscallAbi(table);
            LOADED.put(table, abi);
        }
        return abi;
    }

    private static String tableOf(String machine) {
        return switch (machine) {
            case "x86_64", "amd64" -> "x86_64";
            case "i386", "i486", "i586", "i686", "x86" -> "i386";
            case "aarch64", "aarch64_be", "arm64" -> "aarch64";
            case "ppc64", "ppc64le" -> "ppc64";
            case "ppc", "ppcle", "powerpc" -> "ppc";
            case "x32", "riscv64", "riscv32", "s390x", "s390" -> machine;
            default -> machine.startsWith("arm") ? "arm" : UNKNOWN;
        };
    }

    /** Later lines win, so a line for one table follows the general one. */
    private void addSignatures(List<String> row) {
        int colon = row.indexOf(":");
        for (String call : row.subList(0, colon)) {
            int at = call.indexOf('@');
            String scope = at < 0 ? table : call.substring(at + 1);
            if (scope.equals(table) || (scope.equals("32") && is32Bit())) {
                signatures.put(at < 0 ? call : call.substring(0, at), row.subList(colon + 1, row.size()));
            }
        }
    }

    public boolean isKnown() {
        return !table.equals(UNKNOWN);
    }

    /** Whether arguments and results are 32 bits wide, whatever the kernel's own width. */
    public boolean is32Bit() {
        return switch (table) {
            case "i386", "arm", "ppc", "riscv32", "s390" -> true;
            default -> false;
        };
    }

    public @Nullable String name(long number) {
        // An x32 task marks each of its calls, so this holds even if it was taken for another kind of x86 task.
        boolean x86 = table.equals("x86_64") || table.equals("i386") || table.equals("x32");
        if (x86 && number > 0 && (number & X32_BIT) != 0) {
            return of("x32").names.get(number & ~X32_BIT);
        }
        return names.get(number);
    }

    /** How many arguments a call takes; all six if that is not known. */
    public int argumentCount(String call) {
        List<String> types = signatures.get(call);
        return types == null ? MAX_ARGUMENTS : types.size();
    }

    /** The place of a call's first argument that is a descriptor, or -1. */
    public int descriptorArgument(String call) {
        return argumentTypes(call).indexOf("fd");
    }

    /** A result register as a number: a failure is negative, while a 32-bit address above 2 GiB is not. */
    public long result(long register) {
        if (!is32Bit()) {
            return register;
        }
        long signExtended = (int) register;
        return isError(signExtended) ? signExtended : register & 0xffffffffL;
    }

    /** The name of the error that a {@link #result} reports, if it reports one. */
    public @Nullable String errno(long result) {
        if (!isError(result)) {
            return null;
        }
        String name = errnos.get((int) -result);
        return name != null ? name : "errno " + -result;
    }

    private static boolean isError(long result) {
        return result < 0 && result >= -MAX_ERRNO;
    }

    String table() {
        return table;
    }

    List<String> argumentTypes(String call) {
        return signatures.getOrDefault(call, List.of());
    }
}
