package offbox.viewer.details;

import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.analysis.Analysis;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.intervals.PlaceCosts;
import offbox.analysis.query.CostKind;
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

    record Hottest(String title, FunctionTable functions, long total, List<PlaceCosts.Sum> rows) {
        /** Takes time that grows with the profile. All waits end in the same few markers, so they count for the function that waited. */
        static Hottest of(Analysis analysis) {
            CostKind cost = analysis.measure().cost();
            return cost.intervals() == IntervalKind.WAIT
                    ? new Hottest(
                            "Most time " + cost.ofFunction(),
                            analysis.functions(),
                            analysis.total(),
                            PlaceCosts.highest(analysis, COUNT))
                    : new Hottest(
                            "Highest self cost",
                            analysis.functions(),
                            analysis.total(),
                            analysis.hottest(COUNT).stream()
                                    .map(row -> new PlaceCosts.Sum(
                                            new CodePlace(
                                                    row.function(),
                                                    analysis.functions()
                                                            .get(row.function())
                                                            .name()),
                                            row.self()))
                                    .toList());
        }
    }

    HottestList(RecordingState state) {
        super(Spacing.XS);
        this.state = state;
        getChildren().addAll(title, list);
    }

    void show(Hottest hottest) {
        List<PlaceCosts.Sum> rows = hottest.rows();
        title.setText(hottest.title());
        list.show(rows.size(), (row, index) -> {
            PlaceCosts.Sum rank = rows.get(index);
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
