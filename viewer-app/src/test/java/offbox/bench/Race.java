package offbox.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Races "offbox fold" against the peers that are installed, from process start to named stacks, on the given recordings. */
public final class Race {
    private static final int ROUNDS = 3;
    private static final String PEER_FOLDERS = System.getenv("PATH")
            + ":/usr/libexec:/usr/lib/x86_64-linux-gnu/libexec:/usr/lib/aarch64-linux-gnu/libexec";

    private Race() {}

    public static void main(String[] recordings) throws IOException, InterruptedException {
        Map<String, Double> products = new LinkedHashMap<>();
        for (String recording : recordings) {
            Contest contest = new Contest().enter("offbox", Contest.launcher(), "fold", recording);
            find("samply")
                    .ifPresent(samply -> contest.enter(
                            "samply",
                            samply,
                            "import",
                            "--save-only",
                            "-o",
                            Contest.SCRATCH + "/profile.json",
                            recording));
            find("hotspot-perfparser")
                    .ifPresent(
                            parser -> contest.enter("hotspot", parser, "--input", recording, "--output", "/dev/null"));
            find("perf")
                    .ifPresent(perf ->
                            contest.enter("perf script", perf, "script", "--force", "--no-inline", "-i", recording));
            Map<String, Double> seconds = contest.run(ROUNDS);
            System.out.printf(
                    "%s, %,d MB%n", Path.of(recording).getFileName(), Files.size(Path.of(recording)) / 1_000_000);
            seconds.forEach((name, time) -> {
                double ratio = time / seconds.get("offbox");
                products.merge(name, ratio, (a, b) -> a * b);
                System.out.printf("  %-12s %6.2f s %6.2f x%n", name, time, ratio);
            });
        }
        System.out.println("geometric mean");
        products.forEach((name, product) ->
                System.out.printf("  %-21s %6.2f x%n", name, Math.pow(product, 1.0 / recordings.length)));
    }

    private static Optional<Path> find(String program) {
        return Stream.of(PEER_FOLDERS.split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
