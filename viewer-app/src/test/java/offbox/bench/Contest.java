package offbox.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import offbox.testing.Checkout;

/** Times whole processes in turns, so that a busy minute slows all alike. The best run of each counts. */
final class Contest {
    /** In a command, it stands for a new empty folder, which is also Offbox's cache. */
    static final String SCRATCH = "{scratch}";

    private final Map<String, List<String>> commands = new LinkedHashMap<>();

    static String launcher() {
        return Checkout.root().resolve("offbox").toString();
    }

    /** The words may be paths. */
    Contest enter(String name, Object... words) {
        commands.put(name, Stream.of(words).map(String::valueOf).toList());
        return this;
    }

    /** Seconds by name, in the order of entry. */
    Map<String, Double> run(int rounds) throws IOException, InterruptedException {
        Map<String, Double> best = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, List<String>> entry : commands.entrySet()) {
                best.merge(entry.getKey(), secondsOf(entry.getValue()), Math::min);
            }
        }
        return best;
    }

    private static double secondsOf(List<String> command) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("offbox-benchmark");
        List<String> words = new ArrayList<>(command);
        words.replaceAll(word -> word.replace(SCRATCH, scratch.toString()));
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
        builder.environment().put("OFFBOX_CACHE", scratch.toString());
        builder.environment().put("DEBUGINFOD_URLS", "");
        long start = System.nanoTime();
        Process process = builder.start();
        process.getOutputStream().close();
        int status = process.waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        try (Stream<Path> files = Files.walk(scratch)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
        if (status != 0) {
            throw new IOException(words + " ended with status " + status);
        }
        return seconds;
    }
}
