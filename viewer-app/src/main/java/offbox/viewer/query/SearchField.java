package offbox.viewer.query;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import offbox.analysis.tree.FunctionSearch;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.controlsfx.control.textfield.AutoCompletionBinding;
import org.controlsfx.control.textfield.TextFields;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The search for functions. It completes names, says what was found, and marks a bad regular expression. */
public final class SearchField extends HBox {
    private static final PseudoClass INVALID = PseudoClass.getPseudoClass("invalid");

    private final ObjectProperty<FunctionSearch> search;
    private final TextField field = new TextField();
    private final ToggleButton regex = Buttons.named(new ToggleButton(".*"), "Regular expression");
    private final Label result = Labels.whole("", "search-result");
    private String found = "";
    private Runnable onEnter = () -> {};
    private @Nullable AutoCompletionBinding<String> completion;
    // Completion runs on a thread of its own.
    private volatile Function<String, Collection<String>> completions = text -> List.of();
    private volatile boolean completes;
    private volatile String typed = "";

    public SearchField(ObjectProperty<FunctionSearch> search) {
        this.search = search;
        field.setPromptText("Search functions");
        field.setAccessibleText("Search functions");
        field.setMinWidth(60);
        HBox.setHgrow(field, Priority.ALWAYS);
        regex.getStyleClass().addAll("quiet", "mono");
        regex.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(new FontIcon(Feather.SEARCH), field, result, regex);
        getStyleClass().add("search-field");
        field.textProperty().addListener((property, old, text) -> publish());
        regex.setOnAction(event -> publish());
        field.focusedProperty().addListener((property, old, focused) -> prepareCompletion());
        field.setOnAction(event -> onEnter.run());
        field.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                field.clear();
            }
        });
        search.addListener((property, old, changed) -> showSearch());
        showSearch();
    }

    /** A few characters on what the search found, such as its share of the cost. */
    public void setResult(String found) {
        this.found = found;
        showResult();
    }

    /** The names to offer for a text. The function is called off the UI thread. */
    public void setCompletions(Function<String, Collection<String>> completions) {
        this.completions = completions;
    }

    /** Also runs when a completion is chosen. */
    public void setOnEnter(Runnable onEnter) {
        this.onEnter = onEnter;
    }

    @Override
    public void requestFocus() {
        field.requestFocus();
        field.selectAll();
    }

    private void publish() {
        typed = field.getText();
        search.set(new FunctionSearch(field.getText(), regex.isSelected()));
    }

    private void showSearch() {
        regex.setSelected(search.get().regex());
        if (!field.getText().equals(search.get().text())) {
            field.setText(search.get().text());
        }
        prepareCompletion();
        showResult();
    }

    private void showResult() {
        String problem = search.get().problem();
        pseudoClassStateChanged(INVALID, problem != null);
        result.setText(problem != null ? "Bad regex" : found);
        Buttons.named(result, problem != null ? problem : "The share of the cost in stacks with a match");
    }

    private void prepareCompletion() {
        completes = field.isFocused() && !regex.isSelected();
        if (completion == null && completes) {
            completion = TextFields.bindAutoCompletion(field, request -> freshCompletions());
            completion.setPrefWidth(360);
            completion.getAutoCompletionPopup().setConsumeAutoHidingEvents(false);
            completion.setOnAutoCompleted(event -> onEnter.run());
        }
    }

    /** ControlsFX shows whichever answer comes last, even a slow one to an earlier text. */
    private Collection<String> freshCompletions() {
        while (completes) {
            String text = typed;
            Collection<String> names = completions.apply(text);
            if (text.equals(typed)) {
                return names;
            }
        }
        return List.of();
    }
}
