package offbox.profile;

/** Things that each last for a while, in order of their start. Times are on the recording's clock. */
public interface Stretches {

    int size();

    long start(int row);

    long length(int row);

    /** No length is greater. */
    long longest();
}
