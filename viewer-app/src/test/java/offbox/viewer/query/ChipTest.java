package offbox.viewer.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class ChipTest {
    private final Profile profile = new Profiles()
            .thread(10, 10, "shop")
            .samples("main 1")
            .thread(10, 11, "backend")
            .samples("run 1")
            .build();

    @Test
    void theDefaultQueryHasNoChips() {
        assertThat(Chip.of(Query.DEFAULT, profile)).isEmpty();
    }

    @Test
    void eachChipRemovesOnlyItsOwnFilter() {
        Query timed = Query.DEFAULT.withTime(new TimeRange(1_200_000_000, 3_400_000_000L));
        Query query = timed.withThreads(ThreadFilter.ALL.withTids(Set.of(11)));
        List<Chip> chips = Chip.of(query, profile);
        assertThat(chips)
                .extracting(chip -> chip.kind() + " " + chip.value())
                .containsExactly("time 1.20 – 3.40 s", "thread backend 11");
        assertThat(chips.get(1).without()).isEqualTo(timed);
    }

    @Test
    void aShortRangeGetsMoreDecimals() {
        Query query = Query.DEFAULT.withTime(new TimeRange(1_000_200_000, 1_000_500_000));
        assertThat(Chip.of(query, profile).get(0).value()).isEqualTo("1.00020 – 1.00050 s");
    }
}
