package offbox.viewer.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.binaries.Binary;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import offbox.testing.SyscallProfiles;
import org.junit.jupiter.api.Test;

class LeadersTest {
    @Test
    void systemCallsCountForTheFunctionsThatMadeThem() {
        Profile profile =
                SyscallProfiles.of("main;log write 1 10000", "main;fetch read 1 4000", "main;log fsync 1 2000");

        assertThat(ranking(profile, CostKind.SYSCALL_TIME)).containsExactly("log 12000000", "fetch 4000000");
    }

    @Test
    void twoBuildsOfOnePathAreOneBinaryAsInTheTable() {
        Profile apart = Profiles.folded("a@one 2", "b@two 3", "c@other 4");
        List<Binary> binaries = apart.binaries();
        Profile profile = apart.toBuilder()
                .binaries(List.of(binaries.get(0), binaries.get(0), binaries.get(2)))
                .build();

        Leaders leaders = Leaders.of(new Analyzer(profile).analyze(Query.DEFAULT));

        assertThat(leaders.binaries())
                .extracting(row -> profile.binaries().get(row.binary()).name() + " " + row.self() * 9 / leaders.total())
                .containsExactly("one 5", "other 4");
    }

    private static Iterable<String> ranking(Profile profile, CostKind cost) {
        Analyzer analyzer = new Analyzer(profile);
        return Leaders.of(analyzer.analyze(Query.DEFAULT.withCost(cost))).functions().stream()
                .map(row -> analyzer.functions().get(row.function()).name() + " " + row.self())
                .toList();
    }
}
