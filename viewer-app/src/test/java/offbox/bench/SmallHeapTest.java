package offbox.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import offbox.Java;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.analysis.tree.CallTree;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the analyzer remembers stays within its budget. */
@Tag("slow")
class SmallHeapTest {
    @Test
    void everySplitOfTwoMillionSamplesFitsInASmallHeap() throws IOException, InterruptedException {
        assertThat(Java.run("-Xmx256m", "-XX:+UseSerialGC", SmallHeapTest.class.getName())
                        .lines())
                .hasSameSizeAs(Split.all())
                .containsOnly("2000000 2000000");
    }

    public static void main(String[] arguments) {
        Analyzer analyzer = new Analyzer(new SyntheticProfiles(400_000, 64).samples(2_000_000));
        for (Split split : Split.all()) {
            Analysis analysis = analyzer.analyze(Query.DEFAULT.withSplit(split));
            analysis.table(Dimension.SYMBOL);
            analysis.topDown().children(analysis.topDown().heaviestChild(CallTree.ROOT));
            System.out.println(analysis.topDown().totalCount(CallTree.ROOT) + " "
                    + analysis.bottomUp().totalCount(CallTree.ROOT));
        }
    }
}
