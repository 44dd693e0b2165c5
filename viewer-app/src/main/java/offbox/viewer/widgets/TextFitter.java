package offbox.viewer.widgets;

import java.util.HashMap;
import java.util.List;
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

    /**
     * Shortens a function's name. Its end tells it from its neighbours, so template arguments and scopes go first:
     * "std::vector&lt;int&gt;::push_back" becomes "…vector::push_back", and then "push_back".
     */
    public String fitName(String name, double room) {
        if (width(name) <= room) {
            return name;
        }
        List<String> endings = NameEndings.of(name);
        for (int at = 0; at < endings.size() - 1; at++) {
            String marked = at == 0 ? endings.get(at) : ELLIPSIS + endings.get(at);
            if (width(marked) <= room) {
                return marked;
            }
        }
        return fit(endings.get(endings.size() - 1), room);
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
