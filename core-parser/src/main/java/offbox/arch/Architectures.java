package offbox.arch;

import org.jspecify.annotations.Nullable;

/** Finds the {@link Architecture} of a recording. */
public final class Architectures {
    /** Parts of the paths of C libraries and loaders, each with the architecture that it gives away. */
    private static final String[][] PATH_HINTS = {
        {"x86_64-linux", "x86_64"},
        {"ld-linux-x86-64", "x86_64"},
        {"ld-musl-x86_64", "x86_64"},
        {"aarch64", "aarch64"},
        {"riscv64", "riscv64"},
        {"powerpc64le", "ppc64le"},
        {"ld64.so.2", "ppc64le"},
        {"s390x", "s390x"},
        {"arm-linux", "armv7l"},
        {"-armhf.so", "armv7l"},
        {"i386-linux", "i686"},
        {"ld-linux.so.2", "i686"},
        {"ld-musl-i386", "i686"}
    };

    private Architectures() {}

    /** The architecture that uname calls so; null if Offbox cannot unwind it. */
    public static @Nullable Architecture named(String machine) {
        return switch (machine) {
            case "x86_64", "amd64" -> new X64();
            case "i386", "i486", "i586", "i686", "x86" -> new I386();
            case "aarch64", "arm64" -> new Arm64();
            case "riscv64" -> new RiscV64();
            case "ppc64le", "ppc64" -> new Ppc64();
            case "s390x" -> new S390x();
            default -> machine.startsWith("arm") ? new Arm32() : null;
        };
    }

    /** The machine that a mapped file's path speaks of, for a recording that names none. */
    public static @Nullable String guessFromPath(String path) {
        for (String[] hint : PATH_HINTS) {
            if (path.contains(hint[0])) {
                return hint[1];
            }
        }
        return null;
    }

    /** The machine on which perf samples exactly these registers, where there is only one. */
    public static @Nullable String guessFromRegisters(long mask, boolean bigEndian) {
        if (mask == 0xff0fffL) {
            return "x86_64";
        }
        if ((mask & ~(1L << 46)) == 0x1ffffffffL) {
            return "aarch64";
        }
        return mask == 0x3ffffffffL && bigEndian ? "s390x" : null;
    }
}
