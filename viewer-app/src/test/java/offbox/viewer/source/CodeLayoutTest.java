package offbox.viewer.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import offbox.annotate.Charge;
import org.junit.jupiter.api.Test;

class CodeLayoutTest {
    @Test
    void aLineIsColouredWithoutLosingACharacter() {
        assertThat(Token.ofSource("if (x1 == 0x1f) f(\"//\\\"\", &'a b, 'c'); // if"))
                .containsExactly(
                        new Token("if", "keyword"),
                        new Token(" (x1 == ", ""),
                        new Token("0x1f", "literal"),
                        new Token(") f(", ""),
                        new Token("\"//\\\"\"", "literal"),
                        new Token(", &'a b, ", ""),
                        new Token("'c'", "literal"),
                        new Token("); ", ""),
                        new Token("// if", "comment"));
    }

    @Test
    void anInnerLoopGetsTheInnerLane() {
        JumpLanes lanes = new JumpLanes(Arrays.stream(new int[] {-1, -1, 1, 0, -1})
                .mapToObj(target -> new CodeRow(CodeRow.Kind.INSTRUCTION, "", "", "", null, Charge.NONE, target))
                .toList());

        assertThat(lanes.path(0, 20)).isEqualTo("M14.5 10.5V20M14.5 10.5H27m-3 -3l3 3l-3 3");
        assertThat(lanes.path(2, 20)).isEqualTo("M18.5 0V10.5M14.5 0V10.5M14.5 10.5V20M18.5 10.5H27");
        assertThat(lanes.path(4, 20)).isEmpty();
    }
}
