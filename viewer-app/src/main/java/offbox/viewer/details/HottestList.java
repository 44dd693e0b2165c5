package offbox.viewer.details;

import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import java.util.Comparator;
import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.analysis.Analysis;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.intervals.CodePlaces;
import offbox.analysis.query.CostKind;
import offbox.analysis.rows.StackSums;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.IntervalKind;
import offbox.text.Units;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.RowList;
import offbox.viewer.widgets.ShareBar;

/** The functions with the most cost of their own or of their waits. They fill the details while nothing is selected. */
final class HottestList extends VBox {
    private static final int COUNT = 12;

    private final RecordingState state;
    private final Label title = Labels.of("", "section-title");
    private final RowList<Row> list = new RowList<>(Row::new);

    record Rank(CodePlace place, long cost) {}

    record Hottest(String title, FunctionTable functions, long total, List<Rank> rows) {
        /** Takes time that grows with the profile. */
        static Hottest of(Analysis analysis) {
            CostKind cost = analysis.measure().cost();
            return cost.intervals() == IntervalKind.WAIT
                    ? new Hottest(
                            "Most time " + cost.ofFunction(),
                            analysis.functions(),
                            analysis.total(),
                            byCaller(analysis))
                    : new Hottest(
                            "Highest self cost",
                            analysis.functions(),
                            analysis.total(),
                            analysis.hottest(COUNT).stream()
                                    .map(row -> new Rank(
                                            new CodePlace(
                                                    row.function(),
                                                    analysis.functions()
                                                            .get(row.function())
                                                            .name()),
                                            row.self()))
                                    .toList());
        }

        /** All waits end in the same few markers, so they count for the function that waited. */
        private static List<Rank> byCaller(Analysis analysis) {
            StackSums sums = analysis.rows().byStack();
            CodePlaces places = new CodePlaces(analysis.profile());
            Object2LongLinkedOpenHashMap<CodePlace> costs = new Object2LongLinkedOpenHashMap<>();
            for (int stack = 0; stack < analysis.profile().stacks().size(); stack++) {
                if (sums.weight(stack) > 0) {
                    costs.addTo(places.of(stack), sums.weight(stack));
                }
            }
            costs.keySet().removeIf(place -> place.name().isEmpty());
            return costs.object2LongEntrySet().stream()
                    .map(entry -> new Rank(entry.getKey(), entry.getLongValue()))
                    .sorted(Comparator.comparingLong(rank -> -rank.cost()))
                    .limit(COUNT)
                    .toList();
        }
    }

    HottestList(RecordingState state) {
        super(Spacing.XS);
        this.state = state;
        getChildren().addAll(title, list);
    }

    void show(Hottest hottest) {
        List<Rank> rows = hottest.rows();
        title.setText(hottest.title());
        list.show(rows.size(), (row, index) -> {
            Rank rank = rows.get(index);
            row.name.setText(rank.place().name());
            row.name.setOnAction(
                    event -> state.select(hottest.functions(), rank.place().function()));
            row.bar.show(Units.share(rank.cost(), rows.get(0).cost()), Units.percent(rank.cost(), hottest.total()));
        });
    }

    private static final class Row extends HBox {
        private final Hyperlink name = Buttons.link("", () -> {});
        private final ShareBar bar = new ShareBar();

        Row() {
            bar.setPrefWidth(72);
            bar.setMinWidth(USE_PREF_SIZE);
            getChildren().addAll(name, PaneToolbar.spacer(), bar);
            getStyleClass().addAll("frame", "hottest");
        }
    }
}
