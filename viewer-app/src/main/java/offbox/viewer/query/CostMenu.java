package offbox.viewer.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.text.Units;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Menus;

/** Chooses the event and the cost. Time comes first, under plain names; the rest are as perf names them. */
public final class CostMenu extends MenuButton {
    private static final List<CostKind> FIRST =
            List.of(CostKind.WALL, CostKind.OFF_CPU, CostKind.CRITICAL_PATH, CostKind.SYSCALL_TIME);

    public CostMenu(RecordingState state) {
        setGraphic(Labels.of("Cost", "muted"));
        setAccessibleText("Cost");
        setMnemonicParsing(false);
        setMinWidth(USE_PREF_SIZE);
        setMaxWidth(280);
        state.analysisProperty().addListener((property, old, analysis) -> fill(state));
        fill(state);
    }

    private void fill(RecordingState state) {
        Measure current = state.analysis().measure();
        List<Measure> offered = new ArrayList<>(state.analyzer().measures().offered());
        Optional<Measure> cpuTime = offered.stream()
                .filter(measure -> isCpuTime(state.profile(), measure))
                .findFirst();
        Map<Measure, String> plain = new LinkedHashMap<>();
        cpuTime.ifPresent(measure -> plain.put(measure, "CPU time"));
        for (CostKind cost : FIRST) {
            offered.stream()
                    .filter(measure -> measure.cost() == cost)
                    .forEach(measure -> plain.put(measure, Units.capitalized(measure.label())));
        }
        offered.removeAll(plain.keySet());
        List<MenuItem> items = new ArrayList<>();
        plain.forEach((measure, name) -> items.add(item(state, measure, name)));
        if (!items.isEmpty() && !offered.isEmpty()) {
            items.add(new SeparatorMenuItem());
        }
        offered.forEach(measure -> items.add(item(state, measure, measure.label())));
        setText(plain.getOrDefault(current, current.label()));
        getItems().setAll(items);
    }

    private static boolean isCpuTime(Profile profile, Measure measure) {
        return measure.cost() == CostKind.PERIOD
                && measure.event() != Measure.NO_EVENT
                && profile.events().get(measure.event()).kind() == Event.Kind.CLOCK;
    }

    private static MenuItem item(RecordingState state, Measure measure, String name) {
        return Menus.radio(
                name,
                measure.equals(state.analysis().measure()),
                () -> state.update(query -> query.withMeasure(measure)));
    }
}
