package offbox.load.causes;

import org.jspecify.annotations.Nullable;

/** What a descriptor stands for. Descriptors that were duplicated or inherited share one. */
final class OpenFile {
    /** It is known to be open, and nothing else. */
    static final OpenFile UNKNOWN = new OpenFile(null, null, false);

    private final @Nullable String name;
    /** Null unless it is a socket. */
    final @Nullable String protocol;
    /** This side made the connection, so what it reads there are replies. */
    final boolean isClient;
    /** For the ends of a pair whose numbers were only worked out: the other end. */
    private @Nullable OpenFile partner;

    private boolean usedAsExpected;

    OpenFile(@Nullable String name, @Nullable String protocol, boolean isClient) {
        this.name = name;
        this.protocol = protocol;
        this.isClient = isClient;
    }

    static OpenFile named(@Nullable String name) {
        return name == null ? UNKNOWN : new OpenFile(name, null, false);
    }
    /** Neither has a name until both have been {@link #confirm confirmed}. */
    static void doubt(OpenFile one, OpenFile other) {
        one.partner = other;
        other.partner = one;
    }

    void confirm() {
        if (partner != null) {
            usedAsExpected = true;
        }
    }

    @Nullable
    String name() {
        return partner == null || (usedAsExpected && partner.usedAsExpected) ? name : null;
    }
}
