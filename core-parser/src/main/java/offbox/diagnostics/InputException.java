package offbox.diagnostics;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The input cannot be used. The message is for the user: it names the cause and the remedy. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public static InputException unreadable(Path file, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new InputException(file + " does not exist; check the path.", cause);
        }
        if (cause instanceof AccessDeniedException) {
            return new InputException(
                    file + " may not be read by this user; change its owner or mode with chown or chmod.", cause);
        }
        String reason = cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
        return new InputException(file + " cannot be read (" + reason + "); check the path and the disk.", cause);
    }
}
