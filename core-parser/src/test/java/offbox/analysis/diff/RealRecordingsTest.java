package offbox.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Query;
import offbox.testing.Shop;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealRecordingsTest {
    private static final List<String> BUSY = List.of(
            "price_orders",
            "compare_orders",
            "walk_catalog",
            "format_label",
            "render_invoice",
            "index_page",
            "crc_block");

    @ParameterizedTest
    @ValueSource(strings = {"arm64-cpu", "riscv64-cpu", "s390x-cpu"})
    void theShopsFunctionsPairUpAcrossArchitectures(String other) {
        Comparison comparison = new Comparer(
                        new Analyzer(Shop.load("x64-cpu/perf")), new Analyzer(Shop.load(other + "/perf")))
                .compare(Query.DEFAULT, Query.DEFAULT, Normalization.AUTO);
        List<FunctionChange> own = comparison.functions().stream()
                .filter(row -> List.of("shop", "libcodec.so").contains(row.binaryName()))
                .toList();
        assertThat(own).extracting(FunctionChange::name).doesNotHaveDuplicates().containsAll(BUSY);
        assertThat(own).extracting(FunctionChange::verdict).doesNotContain(Verdict.NEW, Verdict.GONE);
        assertThat(own)
                .filteredOn(row -> BUSY.contains(row.name()))
                .allMatch(row -> row.own().before() > 0 && row.own().after() > 0);
    }
}
