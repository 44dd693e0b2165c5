package offbox.elf;

import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The {@code EM_} numbers that symbols depend on. */
public final class Machines {
    public static final int I386 = 3;
    public static final int X86_64 = 62;

    static final int MIPS = 8;
    static final int PPC = 20;
    static final int PPC64 = 21;
    static final int S390 = 22;
    static final int ARM = 40;
    static final int AARCH64 = 183;
    static final int RISCV = 243;
    static final int LOONGARCH = 258;

    private Machines() {}

    /** Whether a kernel that {@code uname -m} calls {@code arch} can run a file. An unknown one can run any. */
    public static boolean canRun(@Nullable String arch, ElfFile file) {
        int machine = file.machine();
        if (arch == null) {
            return true;
        }
        if (arch.startsWith("x86") || arch.equals("amd64") || (arch.startsWith("i") && arch.endsWith("86"))) {
            return machine == X86_64 || machine == I386;
        }
        if (arch.startsWith("arm") || arch.startsWith("aarch64")) {
            return machine == AARCH64 || machine == ARM;
        }
        if (arch.startsWith("ppc") || arch.startsWith("powerpc")) {
            return (machine == PPC64 || machine == PPC)
                    && (!arch.endsWith("le") || file.order().equals(ByteOrder.LITTLE_ENDIAN));
        }
        return (!arch.startsWith("s390") || machine == S390)
                && (!arch.startsWith("riscv") || machine == RISCV)
                && (!arch.startsWith("mips") || machine == MIPS)
                && (!arch.startsWith("loongarch") || machine == LOONGARCH);
    }

    public static String name(ElfFile file) {
        return switch (file.machine()) {
            case I386 -> "i386";
            case X86_64 -> "x86-64";
            case MIPS -> "MIPS";
            case PPC, PPC64 -> "PowerPC";
            case S390 -> "s390";
            case ARM -> "32-bit Arm";
            case AARCH64 -> "arm64";
            case RISCV -> "RISC-V";
            case LOONGARCH -> "LoongArch";
            default -> "machine " + file.machine();
        };
    }
}
