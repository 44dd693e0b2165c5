package offbox.arch.syscalls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyscallAbiTest {
    @ParameterizedTest
    @CsvSource({
        "x86_64, 257, openat",
        "i686, 20, getpid",
        "x86_64, 20, writev",
        "aarch64, 56, openat",
        "armv7l, 322, openat",
        "armv8l, 983045, set_tls",
        "ppc64le, 286, openat",
        "ppc, 192, mmap2",
        "riscv64, 221, execve",
        "riscv32, 407, clock_nanosleep_time64",
        "s390x, 288, openat",
        "s390, 192, mmap2",
        "x86_64, 1073741825, write",
        "aarch64, 462, mseal"
    })
    void aNumberMeansWhatItsArchitectureSays(String machine, long number, String name) {
        assertThat(SyscallAbi.of(machine).name(number)).isEqualTo(name);
    }

    @Test
    void anArchitectureWithoutATableGetsNoBorrowedNames() {
        SyscallAbi mips = SyscallAbi.of("mips64");
        assertThat(mips.name(0)).isNull();
        assertThat(mips.errno(-2)).isEqualTo("ENOENT");
        assertThat(mips.errno(-110)).isEqualTo("errno 110");
    }

    @Test
    void onlyTheLast4095ValuesAreErrors() {
        SyscallAbi abi = SyscallAbi.of("x86_64");
        assertThat(abi.errno(-11)).isEqualTo("EAGAIN");
        assertThat(abi.errno(-516)).isEqualTo("ERESTART_RESTARTBLOCK");
        assertThat(abi.errno(-4095)).isEqualTo("errno 4095");
        assertThat(abi.errno(-4096)).isNull();
        assertThat(abi.errno(0)).isNull();
    }

    @Test
    void aNarrowTaskFailsWithNegativeResultsButKeepsHighAddressesPositive() {
        SyscallAbi abi = SyscallAbi.of("i686");
        assertThat(abi.result(0xfffffffeL)).isEqualTo(-2);
        assertThat(abi.result(0xfffffffff7f00000L)).isEqualTo(0xf7f00000L);
    }

    @Test
    void argumentsReadAsTheCallerWroteThem() {
        assertThat(decode("x86_64", "openat", 0xffffff9cL, 0x1000, 0x80441, 420))
                .isEqualTo("AT_FDCWD, 0x1000, O_WRONLY|O_CREAT|O_APPEND|O_CLOEXEC, 0644");
        assertThat(decode("x86_64", "mmap", 0, 8192, 0, 0x22, 0xffffffffL, 0))
                .isEqualTo("NULL, 8192, PROT_NONE, MAP_PRIVATE|MAP_ANONYMOUS, -1, 0");
        assertThat(decode("aarch64", "futex", 0x10, 393, 0))
                .isEqualTo("0x10, FUTEX_WAIT_BITSET_PRIVATE|FUTEX_CLOCK_REALTIME, 0");
        assertThat(decode("x86_64", "clone", 0x1200011)).isEqualTo("SIGCHLD|CLONE_CHILD_CLEARTID|CLONE_CHILD_SETTID");
        assertThat(decode("x86_64", "kill", 7, 0)).isEqualTo("7, 0");
        assertThat(decode("x86_64", "mprotect", 0x10, 1, 0x41)).isEqualTo("0x10, 1, PROT_READ|0x40");
    }

    @Test
    void flagsAndSignaturesFollowTheArchitecture() {
        assertThat(decode("x86_64", "open", 1, 0x4000)).isEqualTo("0x1, O_RDONLY|O_DIRECT");
        assertThat(decode("aarch64", "open", 1, 0x4000)).isEqualTo("0x1, O_RDONLY|O_DIRECTORY");
        assertThat(SyscallAbi.of("s390x").argumentCount("mmap")).isEqualTo(1);
        assertThat(SyscallAbi.of("armv7l").argumentCount("pread64")).isEqualTo(6);
        assertThat(SyscallAbi.of("aarch64").argumentCount("pread64")).isEqualTo(4);
    }

    @Test
    void everySignatureUsesKnownTypes() {
        Set<String> known = new HashSet<>(Set.of("", "fd", "dirfd", "ptr", "int", "long", "size", "hex", "mode"));
        AbiTables.rows("constants").forEach(row -> known.add(row[0]));
        for (String[] row : AbiTables.rows("signatures")) {
            List<String> words = List.of(row);
            for (String type : words.subList(words.indexOf(":") + 1, words.size())) {
                assertThat(known).contains(type.split("[=|]", -1));
            }
        }
    }

    private static String decode(String machine, String call, long... values) {
        ArgumentDecoder decoder = new ArgumentDecoder(SyscallAbi.of(machine));
        List<String> texts = new ArrayList<>();
        for (long value : values) {
            texts.add(decoder.argument(call, texts.size(), value));
        }
        return String.join(", ", texts);
    }
}
