package offbox.viewer.intervals;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.property.BooleanProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.CheckBox;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import offbox.text.Units;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;

/** The controls that filter calls by name, least duration and failure. They show the shared query, and change it. */
final class IntervalControls extends HBox {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}(?:[.]\\d*)?|[.]\\d+) *(ns|us|µs|ms|s|)");
    private static final PseudoClass INVALID = PseudoClass.getPseudoClass("danger");

    private final RecordingState state;
    private final IntervalKind kind;
    private final MenuButton names = new MenuButton();
    private final TextField least = new TextField();
    private final CheckBox failed = new CheckBox("Failed");
    private final CheckBox idle = new CheckBox("Idle");

    /** @param withIdle the pane's own choice, which is the shared query's while that has a cost of waits */
    IntervalControls(RecordingState state, IntervalKind kind, BooleanProperty withIdle) {
        super(Spacing.S);
        this.kind = kind;
        this.state = state;
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(USE_PREF_SIZE);
        names.setId("call-names");
        names.setMnemonicParsing(false);
        names.setAccessibleText(kind.title() + "s to show");
        names.setOnShowing(event -> listNames());
        // A menu without items does not open.
        names.getItems().add(new SeparatorMenuItem());
        least.setId("least-duration");
        least.setPromptText("At least (ms)");
        least.setPrefWidth(104);
        least.setOnAction(event -> applyLeast());
        least.focusedProperty().addListener((property, old, focused) -> {
            if (!focused) {
                applyLeast();
            }
        });
        failed.setId("failed-only");
        failed.setOnAction(event -> change(filter -> filter.requiring(LabelKeys.ERRNO, failed.isSelected())));
        idle.selectedProperty().bindBidirectional(withIdle);
        idle.setOnAction(event -> {
            if (RecordingState.takesWaits(state.query())) {
                change(filter -> filter.withoutIdle(!idle.isSelected()));
            }
        });
        Buttons.named(idle, "Also list the waits of threads that had nothing to do");
        Labels.show(failed, kind.canFail());
        Labels.show(idle, kind == IntervalKind.WAIT);
        Labels.show(names, kind.nameKey().flag() != null);
        getChildren().addAll(names, Buttons.named(least, "Least duration, such as 5 ms or 200 us"), failed, idle);
    }

    void update() {
        if (kind == IntervalKind.WAIT && RecordingState.takesWaits(state.query())) {
            idle.setSelected(!state.query().filter().setsIdleAside());
        }
        Set<String> chosen = chosenNames();
        names.setText(
                chosen.isEmpty()
                        ? "All names"
                        : chosen.size() == 1 ? chosen.iterator().next() : chosen.size() + " names");
        least.setText(leastText());
        least.pseudoClassStateChanged(INVALID, false);
        failed.setSelected(state.query().filter().has(LabelKeys.ERRNO));
    }

    /** Nanoseconds from "200 us" or "1.5", which counts in milliseconds like --duration. Nothing is 0. */
    static OptionalLong parseDuration(String text) {
        Matcher duration = DURATION.matcher(text.isBlank() ? "0" : text.strip());
        if (!duration.matches()) {
            return OptionalLong.empty();
        }
        int exponent = switch (duration.group(2)) {
            case "ns" -> 0;
            case "us", "µs" -> 3;
            case "s" -> 9;
            default -> 6;
        };
        return OptionalLong.of(
                new BigDecimal(duration.group(1)).movePointRight(exponent).longValue());
    }

    private String leastText() {
        long nanos = state.query().filter().duration(kind).minNanos();
        return nanos == 0 ? "" : Units.duration(nanos);
    }

    private void applyLeast() {
        // The text is rounded, so reading it back untouched would move the filter.
        if (least.getText().equals(leastText())) {
            return;
        }
        OptionalLong nanos = parseDuration(least.getText());
        least.pseudoClassStateChanged(INVALID, nanos.isEmpty());
        nanos.ifPresent(value -> change(filter -> filter.withDuration(kind, DurationRange.atLeast(value))));
    }

    private void listNames() {
        names.getItems()
                .setAll(
                        Buttons.item("All names", () -> change(filter -> filter.withLabel(kind.nameKey(), Set.of()))),
                        new SeparatorMenuItem());
        List<String> recorded = state.profile().intervals(kind).names();
        for (String name : recorded.stream().sorted().toList()) {
            CheckMenuItem item = new CheckMenuItem(name);
            item.setMnemonicParsing(false);
            item.setSelected(chosenNames().contains(name));
            item.setOnAction(event -> change(filter -> filter.withLabel(kind.nameKey(), toggled(chosenNames(), name))));
            names.getItems().add(item);
        }
    }

    private static Set<String> toggled(Set<String> names, String name) {
        Set<String> changed = new HashSet<>(names);
        if (!changed.remove(name)) {
            changed.add(name);
        }
        return changed;
    }

    private Set<String> chosenNames() {
        return state.query().filter().values(kind.nameKey());
    }

    private void change(UnaryOperator<Filter> change) {
        state.update(query -> query.withFilter(change.apply(query.filter())));
    }
}
