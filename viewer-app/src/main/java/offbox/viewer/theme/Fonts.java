package offbox.viewer.theme;

import java.net.URL;
import javafx.scene.text.Font;
import org.kordamp.ikonli.IkonResolverProvider;
import org.kordamp.ikonli.javafx.JavaFXFontLoader;

/** The fonts of painters. Offbox brings its own, so that text fits and digits line up on every system. */
public final class Fonts {
    /** Roboto has no zero-width non-joiner, and the font that stands in for it may draw one as a box. */
    public static final String HAIR_SPACE = "\u200a";

    private static final String TEXT = "/com/formdev/flatlaf/fonts/roboto/Roboto-";

    static {
        register(TEXT + "Regular.ttf");
        register(TEXT + "Medium.ttf");
        register(TEXT + "Bold.ttf");
    }

    public static final Font SMALL = Font.font("Roboto", 12);
    public static final Font TINY = Font.font("Roboto", 11);
    public static final Font STRONG = Font.font("Roboto Medium", 12);
    public static final Font MONO = Font.font("Monospaced", 12);

    private Fonts() {}

    /** Makes the fonts of text and icons known to stylesheets. Any thread may do that, once the toolkit runs. */
    public static void load() {
        IkonResolverProvider.getInstance(JavaFXFontLoader.getInstance());
    }

    /** Roboto would draw the two hyphens of a flag as one dash. Not for monospaced fonts, whose spaces are all wide. */
    public static String withoutLigature(String text) {
        return text.replace("--", "-" + HAIR_SPACE + "-");
    }

    private static void register(String resource) {
        URL url = Fonts.class.getResource(resource);
        if (url != null) {
            Font.loadFont(url.toExternalForm(), 12);
        }
    }
}
