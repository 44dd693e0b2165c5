package offbox.export;

/** The forms in which a command prints its results. */
public enum Format {
    TEXT,
    /** One object a line. */
    JSON,
    CSV,
    /** As GitHub and GitLab show it in a comment. */
    MARKDOWN;

    /** Whether it has headings and rounded numbers, and not the keys and exact values that programs read. */
    public boolean forPeople() {
        return this == TEXT || this == MARKDOWN;
    }
}
