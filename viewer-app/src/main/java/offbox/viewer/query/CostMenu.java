package offbox.viewer.query;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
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
import org.jspecify.annotations.Nullable;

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
        setText(nameOf(state, current));
        getItems().setAll(items(state, current, measure -> state.update(query -> query.withMeasure(measure))));
    }

    /** An item for each cost that the recording offers. */
    public static List<MenuItem> items(RecordingState state, @Nullable Measure chosen, Consumer<Measure> choose) {
        Set<Measure> plain = plainNames(state).keySet();
        List<Measure> others = new ArrayList<>(state.analyzer().measures().offered());
        others.removeAll(plain);
        List<MenuItem> items = new ArrayList<>();
        for (Collection<Measure> group : List.of(plain, others)) {
            if (!items.isEmpty() && !group.isEmpty()) {
                items.add(new SeparatorMenuItem());
            }
            group.forEach(measure -> items.add(
                    Menus.radio(nameOf(state, measure), measure.equals(chosen), () -> choose.accept(measure))));
        }
        return items;
    }

    public static String nameOf(RecordingState state, Measure measure) {
        return plainNames(state).getOrDefault(measure, measure.label());
    }

    private static Map<Measure, String> plainNames(RecordingState state) {
        List<Measure> offered = state.analyzer().measures().offered();
        Map<Measure, String> plain = new LinkedHashMap<>();
        offered.stream()
                .filter(measure -> isCpuTime(state.profile(), measure))
                .findFirst()
                .ifPresent(measure -> plain.put(measure, "CPU time"));
        for (CostKind cost : FIRST) {
            offered.stream()
                    .filter(measure -> measure.cost() == cost)
                    .forEach(measure -> plain.put(measure, Units.capitalized(measure.label())));
        }
        return plain;
    }

    private static boolean isCpuTime(Profile profile, Measure measure) {
        return measure.cost() == CostKind.PERIOD
                && measure.event() != Measure.NO_EVENT
                && profile.events().get(measure.event()).kind() == Event.Kind.CLOCK;
    }
}
