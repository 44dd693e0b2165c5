package offbox.analysis.findings;

import java.util.List;
import offbox.analysis.rows.SelectedRows;
import offbox.text.Units;

/** Says that nothing stands out. It is asked only when no other finder found anything large. */
final class FlatProfile implements Finder {
    @Override
    public List<Finding> find(Inquiry inquiry) {
        SelectedRows rows = inquiry.samples;
        if (rows == null || rows.size() == 0) {
            return List.of();
        }
        Exhibit exhibit = Exhibit.of(Exhibit.View.FUNCTIONS, inquiry.query);
        if (rows.size() < HotFunctions.LEAST_SAMPLES && !inquiry.profile.isSummed()) {
            return List.of(new Finding(
                    Finding.FLAW,
                    1,
                    "The recording has only " + Units.count(rows.size(), "sample")
                            + ", too few to tell where the time goes. Record for longer, or at a higher rate.",
                    exhibit));
        }
        Sums<Integer> costs = HotFunctions.costs(inquiry, rows);
        return costs.atLeast(0).stream()
                .limit(1)
                .filter(hottest -> Units.share(costs.of(hottest), rows.totalWeight()) < Findings.STANDS_OUT)
                .map(hottest -> new Finding(
                        Finding.FLAT,
                        inquiry.shareOfSamples(costs.of(hottest)),
                        "The profile is flat: the hottest function, " + inquiry.name(hottest) + ", takes only "
                                + inquiry.amount(rows, costs.of(hottest)) + ".",
                        exhibit.selecting(inquiry.ref(hottest))))
                .toList();
    }
}
