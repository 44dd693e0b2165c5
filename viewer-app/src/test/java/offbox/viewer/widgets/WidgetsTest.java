package offbox.viewer.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BackgroundFill;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.testing.Contrast;
import offbox.viewer.testing.FxTest;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Theme;
import org.junit.jupiter.api.Test;

class WidgetsTest extends FxTest {
    @Test
    void theTwoHyphensOfAFlagAreAsWideAsTwoAndCloserThanWords() {
        Label flag = show(() -> Labels.of("--"));
        double both = fx(() -> flag.prefWidth(-1));
        Label hyphen = show(() -> Labels.of("- -"));
        Label space = show(() -> Labels.of(" "));

        double apart = fx(() -> hyphen.prefWidth(-1));
        double gap = fx(() -> space.prefWidth(-1));
        assertThat(both).isBetween(apart - gap, apart - gap / 2);
    }

    @Test
    void aNameThatDoesNotFitKeepsItsEnd() {
        TextFitter fitter = fx(() -> new TextFitter(Fonts.SMALL));
        String name = "std::vector<std::pair<int, int>>::push_back";

        assertThat(fx(() -> fitter.fitName(name, fitter.width("…vector::push_back"))))
                .isEqualTo("…vector::push_back");
        assertThat(fx(() -> fitter.fitName(name, fitter.width("push_back")))).isEqualTo("push_back");
        assertThat(NameEndings.of("net/http.(*conn).serve.func1")).endsWith("serve.func1");
        assertThat(NameEndings.of("std::operator<<")).endsWith("operator<<");
    }

    @Test
    void theMenuKeyAndShiftF10OpenTheMenuOfATablesSelectedRow() {
        TableView<String> table = show(() -> Tables.table("Names", List.of(Column.<String>text("Name", name -> name))));
        onFx(() -> Tables.setRows(table, List.of("parse")));
        clickOn("parse");

        push(KeyCode.SHIFT, KeyCode.F10);
        assertThat(texts()).contains("Copy rows");
        push(KeyCode.ESCAPE);
        assertThat(texts()).doesNotContain("Copy rows");
        onFx(() -> table.fireEvent(
                new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.CONTEXT_MENU, false, false, false, false)));
        assertThat(texts()).contains("Copy rows");
    }

    @Test
    void theChosenSegmentOfASwitchStandsOutInTheDark() {
        Segmented<Boolean> choice = show(() -> new Segmented<>("Order", new SimpleObjectProperty<>(true))
                .option(true, "Up")
                .option(false, "Down"));
        onFx(() -> Theme.DARK.applyTo(stage.getScene()));

        Color tint = fx(() -> fillOf(choice));
        Color track = fx(() -> fillOf((Region) stage.getScene().getRoot()))
                .interpolate(Color.color(tint.getRed(), tint.getGreen(), tint.getBlue()), tint.getOpacity());
        assertThat(fx(() -> Contrast.between(fillOf(lookup("Up").query()), track)))
                .isGreaterThanOrEqualTo(3);
    }

    private static Color fillOf(Region region) {
        List<BackgroundFill> fills = region.getBackground().getFills();
        return (Color) fills.get(fills.size() - 1).getFill();
    }
}
