package offbox.collect.shell;

import java.io.IOException;
import java.time.Duration;
import java.util.OptionalInt;

/** A program that runs while its shell answers other requests. */
public interface Job {
    /** Of the program, or of the sudo that runs it. */
    int pid();

    /** Waits up to that long, and gives the exit status if it has ended. */
    OptionalInt awaitEnd(Duration patience) throws IOException;

    /** Whether anything in it has run {@link Shell#signal}. */
    boolean hasSignalled();

    /** The last of what it printed; nothing if it has the terminal. */
    String recentOutput();
}
