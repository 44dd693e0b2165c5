package offbox.viewer.tree;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IndentationTest {
    @Test
    void stepsShrinkBeforeAnyLevelIsScrolledAway() {
        assertThat(Indentation.fitting(5, 120)).isEqualTo(Indentation.FULL);
        assertThat(Indentation.fitting(15, 120)).isEqualTo(new Indentation(8, 0));
        assertThat(Indentation.fitting(100, 120)).isEqualTo(new Indentation(5, 76));
    }
}
