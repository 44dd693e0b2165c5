package offbox.viewer.details;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import offbox.analysis.Analysis;
import offbox.analysis.CostRow;
import offbox.analysis.Dimension;
import offbox.analysis.FunctionTable;
import offbox.analysis.Units;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.ShareBar;

/** The functions with the most cost of their own, which fill the details while nothing is selected. */
record Hottest(Analysis analysis, long total, List<CostRow> rows) {
    private static final int COUNT = 12;

    static Hottest of(Analysis analysis) {
        List<CostRow> rows = analysis.table(Dimension.SYMBOL).stream()
                .filter(row -> row.self() > 0 && row.function() != FunctionTable.NONE)
                .limit(COUNT)
                .toList();
        return new Hottest(analysis, analysis.total(), rows);
    }

    Node list(RecordingState state) {
        VBox list = new VBox();
        for (CostRow row : rows) {
            FunctionTable functions = analysis.functions();
            Hyperlink name =
                    Buttons.link(functions.get(row.function()).name(), () -> state.select(functions, row.function()));
            ShareBar bar = new ShareBar();
            bar.show(Units.share(row.self(), rows.get(0).self()), Units.percent(row.self(), total));
            bar.setPrefWidth(72);
            bar.setMinWidth(Region.USE_PREF_SIZE);
            HBox line = new HBox(name, PaneToolbar.spacer(), bar);
            line.getStyleClass().addAll("frame", "hottest");
            list.getChildren().add(line);
        }
        return list;
    }
}
