package offbox.api;

/** The system calls on one file or socket. */
public interface CallTarget {
    /** As {@link Syscall#target()}. */
    String name();

    int calls();

    long totalNanos();

    long bytesRead();

    long bytesWritten();
}
