package offbox.viewer.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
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
    private final HBox summary = new HBox(Spacing.XS);

    FindingsBar(ComparisonState state) {
        this.state = state;
        getStyleClass().add("findings");
        summary.setAlignment(Pos.CENTER_LEFT);
        summary.setFillHeight(false);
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
        Label whole = Labels.whole(
                ChangeText.whole(comparison) + ".", comparison.whole().verdict().changed() ? "strong" : "muted");
        HBox.setMargin(whole, new Insets(0, 0, 0, Spacing.S));
        Label factor = Labels.of(ChangeText.scale(comparison) + ".", "muted");
        items.add(whole);
        items.add(Buttons.named(factor, ChangeText.scale(comparison) + ". Changes are after ÷ factor − before."));
        summary.getChildren().setAll(items);
        List<Node> buttons = new ArrayList<>(List.of(summary, PaneToolbar.spacer()));
        Diagnostic caveat = ChangeText.caveat(comparison);
        if (caveat != null) {
            Diagnostic advice = Diagnostic.warning(
                    caveat.topic(),
                    caveat.message(),
                    caveat.remedy() + " File > Compare many runs takes several files a side.");
            buttons.add(popupButton(
                    "One run cannot show variation between runs",
                    Feather.ALERT_TRIANGLE,
                    "warning",
                    () -> new DiagnosticView(advice)));
        }
        addNotes(buttons, comparison);
        List<SetupDifference> setup = comparison.setup();
        if (!setup.isEmpty()) {
            buttons.add(popupButton(SETUP, Feather.SLIDERS, "", () -> table(setup)));
        }
        getChildren().setAll(buttons);
    }

    /** The result without the buttons, for a picture. */
    Node summary() {
        return summary;
    }

    /** A warning about the comparison itself is spelled out; the rest is counted. */
    private void addNotes(List<Node> items, Comparison comparison) {
        List<Diagnostic> notes = new ArrayList<>(comparison.notes());
        // Those of many runs are among the comparison's notes.
        for (Side side : comparison.runNames(Side.BEFORE).isEmpty() ? List.of(Side.values()) : List.<Side>of()) {
            if (side == Side.BEFORE || !comparison.isOfOneRecording()) {
                Flaws.of(state.side(side).profile()).forEach(one -> notes.add(side.attribute(one)));
            }
        }
        if (notes.isEmpty()) {
            return;
        }
        Optional<Diagnostic> warning = comparison.notes().stream()
                .filter(note -> note.severity() == Diagnostic.Severity.WARNING)
                .findFirst();
        boolean warns = notes.stream().anyMatch(note -> note.severity() == Diagnostic.Severity.WARNING);
        Button button = popupButton(
                warning.map(Diagnostic::message).orElse(Units.count(notes.size(), "note")),
                warns ? Feather.ALERT_TRIANGLE : Feather.INFO,
                warns ? "warning" : "accent",
                () -> {
                    VBox list = new VBox(Spacing.M);
                    notes.forEach(note -> list.getChildren().add(new DiagnosticView(note)));
                    return list;
                });
        button.setMinWidth(warning.isPresent() ? 96 : USE_PREF_SIZE);
        button.setMaxWidth(420);
        items.add(button);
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
        button.setMinWidth(USE_PREF_SIZE);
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
