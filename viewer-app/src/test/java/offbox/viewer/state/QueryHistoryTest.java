package offbox.viewer.state;

import static org.assertj.core.api.Assertions.assertThat;

import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import org.junit.jupiter.api.Test;

class QueryHistoryTest {
    private final QueryHistory history = new QueryHistory();

    @Test
    void aDragIsOneStep() {
        history.preview(until(1));
        history.preview(until(2));
        history.commit(until(3));
        history.undo();
        assertThat(history.currentProperty().get()).isEqualTo(Query.DEFAULT);
        assertThat(history.canUndo().get()).isFalse();
        history.redo();
        assertThat(history.currentProperty().get()).isEqualTo(until(3));
    }

    @Test
    void aNewStepEndsRedo() {
        history.commit(until(1));
        history.undo();
        history.commit(until(2));
        assertThat(history.canRedo().get()).isFalse();
    }

    @Test
    void aChangeThatChangesNothingIsNoStep() {
        history.commit(Query.DEFAULT);
        assertThat(history.canUndo().get()).isFalse();
    }

    private static Query until(long nanos) {
        return Query.DEFAULT.withTime(new TimeRange(0, nanos));
    }
}
