package offbox.load.script;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the architecture, which system call numbers need, from text that was printed without its header. */
final class MachineSigns {
    private static final Map<String, String> BY_PATH = Map.of(
            "x86_64-linux",
            "x86_64",
            "ld-linux-x86-64",
            "x86_64",
            "aarch64",
            "aarch64",
            "arm-linux-gnueabi",
            "armv7l",
            "riscv64",
            "riscv64",
            "powerpc64le",
            "ppc64le",
            "s390x",
            "s390x",
            "i386-linux",
            "i686");
    private static final Map<String, String> BY_SYMBOL =
            Map.of("entry_SYSCALL_64_after_hwframe", "x86_64", "el0_svc", "aarch64");

    private final Set<String> seen = new HashSet<>();
    private final Set<String> paths = new HashSet<>();

    void seeBinary(String path) {
        if (paths.add(path)) {
            BY_PATH.forEach((sign, machine) -> {
                if (path.contains(sign)) {
                    seen.add(machine);
                }
            });
        }
    }

    void seeSymbol(String symbol) {
        String machine = BY_SYMBOL.get(symbol);
        if (machine != null) {
            seen.add(machine);
        }
    }

    /** The recording of a command starts as its execve returns. */
    void seeFirstFields(String fields) {
        if (fields.equals("NR 59 = 0")) {
            seen.add("x86_64");
        } else if (fields.equals("NR 221 = 0") && seen.isEmpty()) {
            seen.add("aarch64");
        }
    }

    /** Null unless all signs agree. */
    @Nullable
    String machine() {
        return seen.size() == 1 ? seen.iterator().next() : null;
    }
}
