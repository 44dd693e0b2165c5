package offbox.viewer.query;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.query.Filter;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.tree.FunctionSearch;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Menus;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The switches that shape stacks, and the filters that are made from the search. */
final class StacksMenu extends MenuButton {
    private final RecordingState state;

    StacksMenu(RecordingState state) {
        super("Stacks", new FontIcon(Feather.SLIDERS));
        this.state = state;
        setAccessibleText("Stacks");
        setMinWidth(USE_PREF_SIZE);
        setOnShowing(event -> fill());
        // A menu without items does not open.
        getItems().add(new MenuItem());
    }

    private void fill() {
        Shape shape = state.query().shape();
        List<MenuItem> items = new ArrayList<>();
        items.add(switchItem("Inlined frames", shape.inlined(), shape.withInlined(!shape.inlined())));
        items.add(switchItem("Kernel frames", shape.kernel(), shape.withKernel(!shape.kernel())));
        items.add(switchItem("Runtime frames", shape.runtime(), shape.withRuntime(!shape.runtime())));
        if (state.analysis().measure().cost().intervals() == IntervalKind.WAIT
                && state.profile().has(LabelKeys.IDLE)) {
            CheckMenuItem idle = new CheckMenuItem("Idle time");
            idle.setSelected(!state.query().filter().setsIdleAside());
            idle.setOnAction(event ->
                    state.update(query -> query.withFilter(query.filter().withoutIdle(!idle.isSelected()))));
            items.add(idle);
        }
        MyCode myCode = shape.myCode();
        if (myCode != null && myCode.isCorrected()) {
            items.add(Buttons.item(
                    "Forget what I counted as mine or not",
                    () -> state.reshape(now -> now.withMyCode(MyCode.UNCORRECTED))));
        }
        items.add(new SeparatorMenuItem());
        for (Split split : Split.all()) {
            if (split.suits(state.profile())) {
                items.add(Menus.radio(
                        Chip.describe(split),
                        split.equals(shape.split()),
                        () -> state.update(query -> query.withSplit(split))));
            }
        }
        items.add(new SeparatorMenuItem());
        items.add(searchItem("Keep only stacks that the search finds", Filter::withFocus));
        items.add(searchItem("Drop stacks that the search finds", Filter::withIgnore));
        getItems().setAll(items);
    }

    private MenuItem switchItem(String text, boolean on, Shape switched) {
        CheckMenuItem item = new CheckMenuItem(text);
        item.setSelected(on);
        item.setOnAction(event -> state.update(query -> query.withShape(switched)));
        return item;
    }

    private MenuItem searchItem(String text, BiFunction<Filter, String, Filter> filter) {
        FunctionSearch search = state.searchProperty().get();
        String regex = "(?i)" + (search.regex() ? search.text() : MyCode.literally(search.text()));
        MenuItem item = Buttons.item(text, () -> {
            state.update(query -> query.withFilter(filter.apply(query.filter(), regex)));
            state.searchProperty().set(new FunctionSearch("", search.regex()));
        });
        item.setDisable(search.isEmpty() || search.problem() != null);
        return item;
    }
}
