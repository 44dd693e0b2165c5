package offbox.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import offbox.diagnostics.InputException;

/** Standard output that reports failures, which System.out swallows, and tells a reader that left from a full disk. */
public final class StandardOutput extends OutputStream {
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);

    /** The reader of the pipe has gone, as head does when it has enough. */
    public static final class ClosedException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            if (isPipe() || String.valueOf(e.getMessage()).contains("pipe")) {
                throw new ClosedException();
            }
            throw new InputException(
                    "The output cannot be written (" + e.getMessage() + "); send it elsewhere, or free some space.", e);
        }
    }

    /** The system's message depends on the language, but a pipe never has a position. */
    private boolean isPipe() {
        try {
            return out.getChannel().position() < 0;
        } catch (IOException e) {
            return true;
        }
    }
}
