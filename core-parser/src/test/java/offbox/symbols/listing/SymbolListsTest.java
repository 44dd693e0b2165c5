package offbox.symbols.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import offbox.elf.Symbol;
import offbox.testing.Damage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** kallsyms and perf-PID.map. */
class SymbolListsTest {
    private static final String KALLSYMS = """
            0000000000000000 A __per_cpu_start
            ffffffff81000000 T startup_64
            ffffffff81000000 T _stext
            ffffffff81000100 T sys_read
            ffffffff81000100 W weak_read
            ffffffff81000200 T _etext
            ffffffff82000000 D jiffies
            ffffffffc0001080 t disk_flush\t[disk]
            ffffffffc0001000 t disk_poll\t[disk]
            """;

    private static TextFile text(byte[] content) {
        return TextFile.of(content);
    }

    private static String nameAt(Kallsyms.Table table, long address) {
        Symbol symbol = table.at(address);
        return symbol == null ? null : symbol.name();
    }

    static List<byte[]> seeds() {
        return List.of(KALLSYMS.getBytes(UTF_8), "0x1000 0x20 price all\r\n1010 8 tax".getBytes(UTF_8));
    }

    @Test
    void aFunctionWinsOverMarksAndWeakAliasesAndDataNamesNoCode() {
        Kallsyms.Table core = new Kallsyms(text(seeds().get(0))).table(Kallsyms.CORE);

        assertThat(nameAt(core, 0xffffffff810000ffL)).isEqualTo("startup_64");
        assertThat(nameAt(core, 0xffffffff81000100L)).isEqualTo("sys_read");
        assertThat(nameAt(core, 0xffffffff81000200L)).isNull();
        assertThat(nameAt(core, 0xffffffff82000000L)).isNull();
    }

    @Test
    void aModulesLastFunctionEndsAboutAPageLater() {
        Kallsyms.Table disk = new Kallsyms(text(seeds().get(0))).table("disk");

        assertThat(nameAt(disk, 0xffffffffc000107fL)).isEqualTo("disk_poll");
        assertThat(nameAt(disk, 0xffffffffc0001100L)).isEqualTo("disk_flush");
        assertThat(nameAt(disk, 0xffffffffc0004000L)).isNull();
    }

    @Test
    void ofOverlappingRangesTheLastLineWins() {
        Random random = new Random(1);
        String[] expected = new String[1100];
        StringBuilder lines = new StringBuilder();
        for (int line = 0; line < 60; line++) {
            int start = random.nextInt(1000);
            int size = random.nextInt(100);
            lines.append("%x %x f%d\n".formatted(start, size, line));
            Arrays.fill(expected, start, start + size, "f" + line);
        }

        PerfMap map = PerfMap.parse(text(lines.toString().getBytes(UTF_8)));

        assertThat(IntStream.range(0, expected.length)
                        .map(address -> map.rowAt(address, JitCode.LATEST))
                        .mapToObj(row -> row == JitCode.NONE ? null : map.name(row)))
                .containsExactly(expected);
    }

    @Test
    void changedOrCutListsNeverThrow() {
        seeds().forEach(file -> Damage.copies(file, 3000).forEach(this::anyTextGivesSymbolsThatHoldTheirAddress));
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anyTextGivesSymbolsThatHoldTheirAddress(byte[] file) {
        Kallsyms kallsyms = new Kallsyms(text(file));
        for (Kallsyms.Table table : List.of(kallsyms.everything(), kallsyms.table("disk"))) {
            for (long address : new long[] {0, -1, table.firstFunction(), kallsyms.addressOf("_stext") + 0x100}) {
                Symbol symbol = table.at(address);
                assertThat(symbol == null || Long.compareUnsigned(address - symbol.start(), symbol.size()) < 0)
                        .isTrue();
            }
        }
        PerfMap map = PerfMap.parse(text(file));
        for (int row = 0; row < map.size(); row++) {
            Symbol symbol = map.symbol(map.rowAt(map.start(row), JitCode.LATEST));
            assertThat(map.start(row) - symbol.start()).isBetween(0L, symbol.size() - 1);
        }
    }
}
