package offbox.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A headless Chromium that looks up no host. */
public final class Browser {
    private Browser() {}

    /** Opens a file with these options, and returns what the browser printed. */
    public static String open(Path page, String... options) {
        Path folder = page.getParent();
        List<String> arguments = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            arguments.add("--no-sandbox");
        }
        arguments.addAll(List.of(options));
        arguments.add(page.toUri().toString());
        return Programs.run(folder, "chromium", arguments.toArray(String[]::new));
    }
}
