package offbox.viewer.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import offbox.text.Units;
import offbox.viewer.widgets.Labels;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Finds a text in the tables, whatever its case, and steps through the rows that have it. */
final class FindBar extends HBox {
    private record Hit(CodeTable table, int row) {}

    private final List<CodeTable> tables;
    private final TextField field = new TextField();
    private final Label count = Labels.whole("", "search-result");
    private final List<Hit> hits = new ArrayList<>();
    private int current = -1;

    FindBar(List<CodeTable> tables, Runnable onLeave) {
        this.tables = tables;
        getStyleClass().addAll("search-field", "find-bar");
        field.setPromptText("Find in the code");
        field.setAccessibleText("Find in the code");
        field.setMinWidth(40);
        HBox.setHgrow(field, Priority.ALWAYS);
        getChildren().addAll(new FontIcon(Feather.SEARCH), field, count);
        field.textProperty().addListener((property, old, text) -> {
            search();
            current = firstInFunction() - 1;
            step(1);
        });
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                step(key.isShiftDown() ? -1 : 1);
            } else if (key.getCode() == KeyCode.ESCAPE) {
                field.clear();
                onLeave.run();
            }
        });
    }

    @Override
    public void requestFocus() {
        field.requestFocus();
        field.selectAll();
    }

    /** Call it when the tables have other rows. */
    void search() {
        String wanted = field.getText().toLowerCase(Locale.ROOT);
        Predicate<CodeRow> matches = row -> !wanted.isEmpty()
                && (has(row.text(), wanted)
                        || has(row.note(), wanted)
                        || (row.kind() == CodeRow.Kind.INSTRUCTION
                                && ("0x" + row.key()).endsWith(wanted)
                                && wanted.length() > 2));
        List<Hit> before = List.copyOf(hits);
        hits.clear();
        for (CodeTable table : tables) {
            table.found.set(matches);
            for (int row = 0; row < table.rows().size(); row++) {
                if (matches.test(table.rows().get(row))) {
                    hits.add(new Hit(table, row));
                }
            }
        }
        current = hits.equals(before) ? current : -1;
        showCount();
    }

    void step(int by) {
        if (!hits.isEmpty()) {
            current = Math.floorMod(Math.max(current + by, -1), hits.size());
            hits.get(current).table().select(hits.get(current).row());
            showCount();
        }
    }

    private int firstInFunction() {
        for (int at = 0; at < hits.size(); at++) {
            if (hits.get(at).table().rows().get(hits.get(at).row()).kind() != CodeRow.Kind.OUTSIDE) {
                return at;
            }
        }
        return 0;
    }

    private void showCount() {
        String place = current < 0 ? "" : Units.count(current + 1) + " of ";
        String found = hits.isEmpty() ? "none" : place + Units.count(hits.size());
        count.setText(field.getText().isEmpty() ? "" : found);
    }

    private static boolean has(String text, String lowerCase) {
        return text.toLowerCase(Locale.ROOT).contains(lowerCase);
    }
}
