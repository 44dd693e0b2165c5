package offbox.symbols.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.text.TextInput;

/** A list of symbols as UTF-8 bytes, with the scanning that its parsers share. */
public final class TextFile {
    private static final int LARGEST = 128 << 20;
    private static final int PROC_GUESS = 12 << 20;
    private static final byte[] HEX_DIGITS = hexDigits();

    final byte[] bytes;

    /** Where the content ends; {@code bytes[end]} is a line feed, so no scan needs to test for the end. */
    final int end;

    /** Of the last {@link #hex}. */
    long value;

    private TextFile(byte[] roomy, int length) {
        bytes = roomy;
        end = length;
        bytes[end] = '\n';
    }

    public static TextFile of(byte[] content) {
        byte[] utf8 = TextInput.text(content).getBytes(UTF_8);
        return new TextFile(Arrays.copyOf(utf8, utf8.length + 1), utf8.length);
    }

    /** Reads a file that may be compressed, or have no size, as those of /proc. */
    public static TextFile read(Path file) throws IOException {
        if (!Files.isReadable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        long size = Files.size(file);
        // What the running kernel writes is ASCII, and is wanted before the classes that decode text have loaded.
        try (InputStream bytes = new FileInputStream(file.toFile());
                InputStream in = file.equals(Path.of("/proc/kallsyms"))
                        ? bytes
                        : TextInput.utf8(Compression.decompressing(bytes))) {
            byte[] content = new byte[size == 0 ? PROC_GUESS : (int) Math.min(size + 1, LARGEST)];
            int length = 0;
            for (int count = 0;
                    count >= 0;
                    count = in.read(content, length, Math.min(content.length - length, 1 << 20))) {
                length += count;
                if (length == LARGEST) {
                    throw new IOException("it is larger than the limit of " + (LARGEST >> 20) + " MB");
                }
                if (length == content.length) {
                    content = Arrays.copyOf(content, Math.min(2 * length, LARGEST));
                }
            }
            return new TextFile(content, length);
        }
    }

    /** Reads a hex number, with or without 0x, into {@link #value}. Returns where it ends, or -1 if there is none. */
    int hex(int start) {
        byte[] text = bytes;
        int first = text[start] == '0' && (text[start + 1] | 0x20) == 'x' ? start + 2 : start;
        int position = first;
        long number = 0;
        for (int digit = HEX_DIGITS[text[position] & 0xff]; digit >= 0; digit = HEX_DIGITS[text[++position] & 0xff]) {
            number = number << 4 | digit;
        }
        value = number;
        return position == first || position - first > 16 ? -1 : position;
    }

    boolean isBlank(int position) {
        return bytes[position] == ' ' || bytes[position] == '\t';
    }

    int skipBlanks(int start) {
        int position = start;
        while (isBlank(position)) {
            position++;
        }
        return position;
    }

    /** The first white space or control character. */
    int wordEnd(int start) {
        byte[] text = bytes;
        int position = start;
        while ((text[position] & 0xff) > ' ') {
            position++;
        }
        return position;
    }

    int lineEnd(int start) {
        byte[] text = bytes;
        int position = start;
        while (text[position] != '\n' && text[position] != '\r') {
            position++;
        }
        return position;
    }

    public Bytes content() {
        return Bytes.of(bytes).slice(0, end);
    }

    String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    private static byte[] hexDigits() {
        byte[] digits = new byte[256];
        Arrays.fill(digits, (byte) -1);
        for (byte digit = 0; digit < 16; digit++) {
            digits["0123456789abcdef".charAt(digit)] = digit;
            digits["0123456789ABCDEF".charAt(digit)] = digit;
        }
        return digits;
    }
}
