package offbox.load.input;

import java.io.IOException;
import offbox.bytes.Bytes;
import offbox.profile.Profile;

/** Reads one form of input. {@code ProfileLoader} lists them all, and asks each in turn. */
public interface Importer {
    /** Is given the whole file, after any unpacking; its start should decide. */
    boolean recognizes(Bytes content);

    /** Messages call the file by {@link Input#name}. */
    Profile read(Input input, Bytes content, LoadOptions options, Workers workers) throws IOException;
}
