package offbox.export;

/** The forms in which a command prints its results. */
public enum Format {
    TEXT,
    /** One object a line. */
    JSON,
    CSV
}
