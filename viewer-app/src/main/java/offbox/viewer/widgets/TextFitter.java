package offbox.viewer.widgets;

import java.util.HashMap;
import java.util.Map;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Measures and shortens the labels of a canvas. It remembers each character's width, so it never lays text out. */
public final class TextFitter {
    private static final char ELLIPSIS = '…';
    private static final int FEWEST_CHARACTERS = 2;

    private final Text probe = new Text();
    private final float[] latinWidths = new float[256];
    private final Map<Character, Float> otherWidths = new HashMap<>();

    public TextFitter(Font font) {
        probe.setFont(font);
    }

    public double width(String text) {
        double width = 0;
        for (int i = 0; i < text.length(); i++) {
            width += width(text.charAt(i));
        }
        return width;
    }

    /** The text, or its start and an ellipsis, or "" if too little of it would fit. */
    public String fit(String text, double room) {
        double roomBeforeEllipsis = room - width(ELLIPSIS);
        double used = 0;
        int kept = 0;
        for (int i = 0; i < text.length(); i++) {
            used += width(text.charAt(i));
            if (used > room) {
                return kept < FEWEST_CHARACTERS ? "" : text.substring(0, kept) + ELLIPSIS;
            }
            if (used <= roomBeforeEllipsis && !Character.isHighSurrogate(text.charAt(i))) {
                kept = i + 1;
            }
        }
        return text;
    }

    private float width(char character) {
        if (character >= latinWidths.length) {
            return otherWidths.computeIfAbsent(character, this::measure);
        }
        if (latinWidths[character] == 0) {
            latinWidths[character] = measure(character);
        }
        return latinWidths[character];
    }

    private float measure(char character) {
        probe.setText(String.valueOf(character));
        return (float) probe.getLayoutBounds().getWidth();
    }
}
