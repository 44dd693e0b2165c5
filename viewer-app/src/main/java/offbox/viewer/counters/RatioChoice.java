package offbox.viewer.counters;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Ratio;
import offbox.analysis.counters.Ratios;
import offbox.analysis.flame.FlameColors;
import offbox.viewer.widgets.Menus;
import org.jspecify.annotations.Nullable;

/** The ratio, if any, by which the user has asked to colour a flame graph. */
public final class RatioChoice {
    private final ObjectProperty<@Nullable String> name = new SimpleObjectProperty<>();

    public ObservableValue<@Nullable String> nameProperty() {
        return name;
    }

    /** Null also while the cost is one that cannot give the ratio. */
    public @Nullable Ratio ratioFor(Analysis analysis) {
        return Ratios.offered(analysis).stream()
                .filter(ratio -> ratio.name().equals(name.get()))
                .findFirst()
                .orElse(null);
    }

    /** The items of a menu of colours: the plain schemes, and then the ratios that the recording has the events for. */
    public List<MenuItem> items(
            Analysis analysis, ObjectProperty<FlameColors.Scheme> scheme, Function<FlameColors.Scheme, String> text) {
        Ratio chosen = ratioFor(analysis);
        List<MenuItem> items = new ArrayList<>();
        for (FlameColors.Scheme each : FlameColors.Scheme.values()) {
            items.add(Menus.radio(text.apply(each), chosen == null && each == scheme.get(), () -> {
                scheme.set(each);
                name.set(null);
            }));
        }
        List<Ratio> ratios = Ratios.offered(analysis);
        if (!ratios.isEmpty()) {
            items.add(new SeparatorMenuItem());
        }
        for (Ratio ratio : ratios) {
            items.add(
                    Menus.radio("Colour by " + ratio.inSentence(), ratio.equals(chosen), () -> name.set(ratio.name())));
        }
        return items;
    }
}
