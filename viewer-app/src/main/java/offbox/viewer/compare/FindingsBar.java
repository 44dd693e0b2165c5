package offbox.viewer.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.SetupDifference;
import offbox.analysis.diff.stats.Scale;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.Side;
import offbox.diagnostics.Diagnostic;
import offbox.text.Units;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.DiagnosticView;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Scroller;
import org.controlsfx.control.PopOver;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The result in one line: what changed, what was taken out, how the set-ups differ, and what to bear in mind. */
final class FindingsBar extends HBox {
    private static final String SETUP = "Set-up differs";
    private static final double POPUP_WIDTH = 560;
    private final ComparisonState state;

    FindingsBar(ComparisonState state) {
        this.state = state;
        getStyleClass().add("findings");
        setFillHeight(false);
        setMinWidth(0);
        state.onComparison(this::show);
    }

    private void show(Comparison comparison) {
        List<Node> items = new ArrayList<>();
        for (Verdict verdict : ChangeText.FINDINGS) {
            int count = ChangeText.count(comparison, verdict);
            if (count > 0) {
                items.add(Labels.whole(
                        Units.count(count) + " " + verdict.label(),
                        "verdict",
                        "leads",
                        ChangeColumns.styleOf(verdict)));
            }
        }
        if (items.isEmpty()) {
            items.add(Labels.whole(ChangeText.findings(comparison), "strong"));
        }
        Scale scale = comparison.scale();
        Label factor = Labels.whole(ChangeText.scale(comparison), scale.significant() ? "strong" : "muted");
        HBox.setMargin(factor, new Insets(0, 0, 0, Spacing.S));
        items.add(Buttons.named(factor, ChangeText.scale(comparison) + ". Changes are after ÷ factor − before."));
        items.add(PaneToolbar.spacer());
        addNotes(items, comparison);
        List<SetupDifference> setup = SetupDifference.between(
                state.side(Side.BEFORE).profile(), state.side(Side.AFTER).profile());
        if (!setup.isEmpty()) {
            String what =
                    String.join(", ", setup.stream().map(SetupDifference::what).toList());
            String text = comparison.notes().isEmpty() ? SETUP + ": " + what : SETUP;
            items.add(popupButton(text, Feather.SLIDERS, "", () -> table(setup)));
        }
        getChildren().setAll(items);
    }

    /** A note on the comparison itself is spelled out; those of the recordings are counted. */
    private void addNotes(List<Node> items, Comparison comparison) {
        List<Diagnostic> notes = new ArrayList<>(comparison.notes());
        for (Side side : Side.values()) {
            if (side == Side.BEFORE
                    || !state.side(side)
                            .profile()
                            .equals(state.side(side.other()).profile())) {
                Flaws.of(state.side(side).profile()).forEach(one -> notes.add(side.attribute(one)));
            }
        }
        if (notes.isEmpty()) {
            return;
        }
        boolean warns = notes.stream().anyMatch(note -> note.severity() == Diagnostic.Severity.WARNING);
        String text = comparison.notes().isEmpty()
                ? Units.count(notes.size(), "note")
                : notes.get(0).message();
        items.add(popupButton(text, warns ? Feather.ALERT_TRIANGLE : Feather.INFO, warns ? "warning" : "accent", () -> {
            VBox list = new VBox(Spacing.M);
            notes.forEach(note -> list.getChildren().add(new DiagnosticView(note)));
            return list;
        }));
    }

    private static Node table(List<SetupDifference> setup) {
        GridPane table = new GridPane(Spacing.L, Spacing.S);
        table.addRow(0, new Label(), Labels.of("Before", "section-title"), Labels.of("After", "section-title"));
        for (SetupDifference difference : setup) {
            table.addRow(
                    table.getRowCount(),
                    Labels.whole(difference.what(), "muted"),
                    Labels.wrapping(difference.before()),
                    Labels.wrapping(difference.after()));
        }
        return table;
    }

    private static Button popupButton(String text, Ikon icon, String tone, Supplier<Node> content) {
        FontIcon graphic = new FontIcon(icon);
        graphic.getStyleClass().add(tone);
        Button button = Buttons.quiet(text, null, () -> {});
        button.setGraphic(graphic);
        button.setMinWidth(text.length() <= SETUP.length() ? USE_PREF_SIZE : 96);
        button.setOnAction(event -> {
            VBox box = new VBox(content.get());
            box.setPadding(new Insets(Spacing.L));
            box.setPrefWidth(POPUP_WIDTH);
            ScrollPane scroll = new Scroller(box);
            scroll.setMaxHeight(360);
            PopOver popup = new PopOver(scroll);
            popup.setDetachable(false);
            popup.setAnimated(false);
            popup.setArrowLocation(PopOver.ArrowLocation.BOTTOM_RIGHT);
            popup.show(button);
        });
        return button;
    }
}
