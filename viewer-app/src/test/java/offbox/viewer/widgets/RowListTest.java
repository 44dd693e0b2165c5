package offbox.viewer.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.control.Label;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Test;

class RowListTest extends FxTest {
    private static final int ROWS = 30;

    private int rowsAtTheNextEvent;

    @Test
    void slowRowsLetAnEventInAndThoseThatComeLateShowTheNewestList() {
        RowList<Label> list = show(() -> new RowList<>(RowListTest::slowRow));

        onFx(() -> {
            list.show(ROWS, (row, index) -> row.setText("old " + index));
            Platform.runLater(() -> {
                rowsAtTheNextEvent = list.getChildren().size();
                list.show(ROWS - 2, (row, index) -> row.setText("new " + index));
            });
        });

        assertThat(fx(() -> rowsAtTheNextEvent)).isLessThan(ROWS - 2);
        List<String> newest =
                IntStream.range(0, ROWS - 2).mapToObj(index -> "new " + index).toList();
        assertThat(textsOf(list)).isEqualTo(newest);
    }

    private static Label slowRow() {
        long end = System.nanoTime() + 4_000_000;
        while (System.nanoTime() - end < 0) {
            LockSupport.parkNanos(1_000_000);
        }
        return new Label();
    }
}
