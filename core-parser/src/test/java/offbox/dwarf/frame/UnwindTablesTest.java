package offbox.dwarf.frame;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.arch.Architecture;
import offbox.arch.Architectures;
import offbox.dwarf.frame.FrameRule.Recovery;
import offbox.elf.ElfFile;
import offbox.testing.Checkout;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnwindTablesTest {
    @TempDir
    Path folder;

    /** For each row that readelf works out, the CFA's offset and the place of the return address must be ours. */
    @ParameterizedTest
    @CsvSource({
        "x64-cpu, x86_64",
        "x64-compat32, i686",
        "arm64-pac, aarch64",
        "arm32-cpu, armv7l",
        "riscv64-cpu, riscv64",
        "ppc64le-cpu, ppc64le",
        "s390x-cpu, s390x"
    })
    void agreesWithReadelf(String fixture, String machine) throws IOException {
        assertThat(rowsThatAgree(Checkout.fixture("arch/" + fixture + "/shop"), machine))
                .isGreaterThan(60);
    }

    @Test
    void agreesWithReadelfOnTheCLibrary() throws IOException {
        Path libc = Path.of("/usr/lib/x86_64-linux-gnu/libc.so.6");
        Prerequisites.require(Files.exists(libc), libc + " is not installed");

        assertThat(rowsThatAgree(libc, "x86_64")).isGreaterThan(10_000);
    }

    private int rowsThatAgree(Path binary, String machine) throws IOException {
        Architecture arch = Architectures.named(machine);
        UnwindTables tables = new UnwindTables(ElfFile.open(binary), () -> null, arch, damage -> {});
        int rows = 0;
        for (String entry :
                Programs.run(folder, "readelf", "-wFN", binary.toString()).split("\n\n", -1)) {
            List<String> lines =
                    entry.strip().replaceAll(" \\(\\w+\\)", "").lines().toList();
            if (lines.size() < 3 || !lines.get(0).contains(" FDE ")) {
                continue;
            }
            long end = Long.parseLong(lines.get(0).replaceFirst(".*\\.\\.", ""), 16);
            int returnColumn = List.of(lines.get(1).strip().split(" +", -1)).indexOf("ra");
            for (String line : lines.subList(2, lines.size())) {
                String[] cells = line.strip().split(" +", -1);
                long address = Long.parseLong(cells[0], 16);
                if (address < end) {
                    FrameRule rule = tables.ruleAt(address);
                    assertThat(cfa(rule)).as(line).isEqualTo(withSlot(cells[1], arch));
                    if (returnColumn > 0 && cells[returnColumn].startsWith("c")) {
                        assertThat(savedAt(rule, rule.origin().returnSlot()))
                                .as(line)
                                .isEqualTo(cells[returnColumn]);
                    }
                    rows++;
                }
            }
        }
        return rows;
    }

    private static String cfa(FrameRule rule) {
        return rule.cfaRegister() == FrameRule.BY_EXPRESSION
                ? "exp"
                : "%d%+d".formatted(rule.cfaRegister(), rule.cfaOffset());
    }

    /** Turns readelf's "rbp+16" into "6+16". Where it does not name a register by its number, the ABI gives that. */
    private static String withSlot(String cfa, Architecture arch) {
        Matcher parts = Pattern.compile("([a-z]+)(\\d*)([+-]\\d+)").matcher(cfa);
        if (!parts.matches()) {
            return cfa;
        }
        String name = parts.group(1) + parts.group(2);
        int number = switch (arch.name()) {
            case "x86_64" ->
                parts.group(2).isEmpty()
                        ? List.of("rax", "rdx", "rcx", "rbx", "rsi", "rdi", "rbp", "rsp")
                                .indexOf(name)
                        : Integer.parseInt(parts.group(2));
            case "i686", "i386" ->
                List.of("eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi").indexOf(name);
            case "riscv64" -> Map.of("sp", 2, "s0", 8).get(name);
            default -> name.equals("sp") ? 31 : Integer.parseInt(parts.group(2));
        };
        return arch.slot(number) + parts.group(3);
    }

    private static String savedAt(FrameRule rule, int slot) {
        return rule.recovers(slot, Recovery.AT_OFFSET) ? "c%+d".formatted(rule.operand(slot)) : "elsewhere";
    }

    @Test
    void aSavedVectorRegisterOfPowerPcIsNotTakenForTheLinkRegister() throws IOException {
        Files.writeString(
                folder.resolve("f.s"),
                "f: .cfi_startproc\n.cfi_offset 65, 16\n.cfi_offset 108, -160\nblr\n.cfi_endproc\n");
        Programs.run(
                folder,
                "clang",
                "--target=powerpc64le-linux-gnu",
                "-nostdlib",
                "-shared",
                "-fuse-ld=lld",
                "f.s",
                "-o",
                "f.so");
        ElfFile file = ElfFile.open(folder.resolve("f.so"));
        Architecture arch = Architectures.named("ppc64le");

        FrameRule rule = new UnwindTables(file, () -> null, arch, damage -> {})
                .ruleAt(file.section(".text").address());

        assertThat(savedAt(rule, arch.linkRegister())).isEqualTo("c+16");
    }
}
