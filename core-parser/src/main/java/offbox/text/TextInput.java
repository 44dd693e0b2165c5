package offbox.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Turns bytes into text. They are UTF-8 unless they start with another byte-order mark, as whatever Windows PowerShell
 * redirects to a file does. Bytes that are no character become U+FFFD.
 */
public final class TextInput {
    private TextInput() {}

    public static Reader reader(InputStream in) throws IOException {
        BOMInputStream marked = withoutMark(in);
        return new InputStreamReader(marked, marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8);
    }

    public static String text(byte[] bytes) {
        try {
            return IOUtils.toString(reader(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a parser that scans bytes: the same text in UTF-8, without its mark. */
    public static InputStream utf8(InputStream in) throws IOException {
        BOMInputStream marked = withoutMark(in);
        if (!marked.hasBOM() || marked.hasBOM(ByteOrderMark.UTF_8)) {
            return marked;
        }
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(marked, marked.getBOMCharsetName()))
                .setCharset(UTF_8)
                .get();
    }

    private static BOMInputStream withoutMark(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }
}
