package offbox.viewer.details;

import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.analysis.Analysis;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.text.Units;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.RowList;
import offbox.viewer.widgets.ShareBar;

/** The functions with the most cost of their own, which fill the details while nothing is selected. */
final class HottestList extends VBox {
    private static final int COUNT = 12;

    private final RecordingState state;
    private final RowList<Row> list = new RowList<>(Row::new);

    record Hottest(FunctionTable functions, long total, List<CostRow> rows) {
        /** Takes time that grows with the profile. */
        static Hottest of(Analysis analysis) {
            return new Hottest(analysis.functions(), analysis.total(), analysis.hottest(COUNT));
        }
    }

    HottestList(RecordingState state) {
        super(Spacing.XS);
        this.state = state;
        getChildren().addAll(Labels.of("Highest self cost", "section-title"), list);
    }

    void show(Hottest hottest) {
        List<CostRow> rows = hottest.rows();
        list.show(rows.size(), (row, index) -> {
            CostRow cost = rows.get(index);
            row.name.setText(hottest.functions().get(cost.function()).name());
            row.name.setOnAction(event -> state.select(hottest.functions(), cost.function()));
            row.bar.show(Units.share(cost.self(), rows.get(0).self()), Units.percent(cost.self(), hottest.total()));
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
