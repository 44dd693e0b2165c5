package offbox.symbols;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.sources.SymbolOptions;
import offbox.testing.Programs;
import offbox.testing.Spinner;

/** A folder in which a test builds programs and records them with the installed perf. */
public final class Workshop {
    /** Spins for some 30 ms of CPU time, in the function that holds it. */
    public static final String SPIN = """
        #include <time.h>
        static volatile unsigned long sink;
        #define SPIN for (clock_t end = clock() + CLOCKS_PER_SEC / 30; clock() < end;) \\
            for (int i = 0; i < 200000; i++) sink = sink + 1;
        #define CALLED __attribute__((noinline))
        """;

    private final Path folder;

    public Workshop(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        Spinner.requirePerf(folder, "cpu-clock:u");
        Files.writeString(folder.resolve("spin.h"), SPIN);
    }

    public void write(String file, String source) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), "#include <spin.h>\n" + source);
    }

    /** Runs shell commands, in which $CC and $CXX compile, and $RECORD starts perf. */
    public String run(String script) {
        return Programs.run(
                folder,
                "sh",
                "-ec",
                "export CPATH=$PWD; CC='gcc -O2'; CXX='g++ -O2'; RECORD='perf record -q -N -e cpu-clock:u -F 997 --call-graph dwarf,2048'; "
                        + script);
    }

    public Profile load(String file) {
        return load(file, SymbolOptions.DEFAULT);
    }

    public Profile load(String file, SymbolOptions options) {
        return ProfileLoader.load(folder.resolve(file), LoadOptions.of(options), Progress.NONE);
    }

    /** The short names of the functions in a binary that stacks pass through. */
    public static List<String> functionsIn(Profile profile, String binary) {
        return profile.stacks().functions().stream()
                .filter(function -> function.kind() == Function.Kind.NAMED
                        && function.binary() != Function.NO_BINARY
                        && profile.binaries().get(function.binary()).name().equals(binary))
                .map(Function::name)
                .toList();
    }
}
