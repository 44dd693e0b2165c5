package offbox.load.input;

import offbox.bytes.Bytes;
import offbox.text.TextInput;

/** The start of a file as text, by which its format is told. */
public final class TextHead {
    private static final int BYTES = 1 << 16;

    private TextHead() {}

    public static String of(Bytes content) {
        return TextInput.text(content.copy(0, Math.min(content.size(), BYTES)));
    }
}
