package offbox.testing;

import java.nio.file.Path;

/** Files of the project that tests read. */
public final class Checkout {
    private Checkout() {}

    public static Path root() {
        return Path.of(System.getProperty("offbox.home"));
    }

    public static Path example(String name) {
        return root().resolve("examples").resolve(name);
    }

    public static Path fixture(String name) {
        return root().resolve("test-support/fixtures").resolve(name);
    }
}
