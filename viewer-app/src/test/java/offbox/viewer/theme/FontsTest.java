package offbox.viewer.theme;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Font;
import java.awt.FontFormatException;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class FontsTest {
    @Test
    void whatKeepsTheHyphensOfAFlagApartIsInTheBundledFont() throws IOException, FontFormatException {
        try (InputStream file =
                Fonts.class.getResourceAsStream("/com/formdev/flatlaf/fonts/roboto/Roboto-Regular.ttf")) {
            Font roboto = Font.createFont(Font.TRUETYPE_FONT, file);

            assertThat(roboto.canDisplayUpTo(Fonts.HAIR_SPACE)).isEqualTo(-1);
        }
    }
}
