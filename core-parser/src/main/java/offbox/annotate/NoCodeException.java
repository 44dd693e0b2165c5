package offbox.annotate;

import offbox.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Instructions cannot be shown. Their costs still can. */
final class NoCodeException extends Exception {
    private static final long serialVersionUID = 1;

    private final @Nullable String remedy;

    NoCodeException(String cause, @Nullable String remedy) {
        super(cause);
        this.remedy = remedy;
    }

    Diagnostic diagnostic() {
        return Diagnostic.warning(
                Diagnostic.Topic.SYMBOLS, getMessage() + ", so sampled addresses stand for the instructions.", remedy);
    }
}
