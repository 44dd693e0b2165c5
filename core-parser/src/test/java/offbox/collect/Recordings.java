package offbox.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import offbox.collect.shell.SshHost;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Activity;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.sources.SymbolOptions;

/** What the tests of this package share. */
final class Recordings {
    static final String SPINNING = "main;through_library;burn";

    private static final SymbolOptions NO_HOST =
            new SymbolOptions(List.of(), null, List.of(), null, null, true, List.of());

    private Recordings() {}

    static RecordRequest cpu(SshHost host, Object... command) {
        return request(host, RecordEvents.of(Activity.CPU), command);
    }

    static RecordRequest request(SshHost host, RecordEvents events, Object... command) {
        return new RecordRequest(host, "perf", false, command(command), events, null);
    }

    static RecordSubject command(Object... words) {
        return RecordSubject.ofCommand(Stream.of(words).map(Object::toString).toList());
    }

    static RecordRequest attach(SshHost host, RecordEvents events, Process... processes) {
        List<Integer> pids =
                Stream.of(processes).map(process -> (int) process.pid()).toList();
        return new RecordRequest(host, "perf", false, RecordSubject.ofProcesses(pids), events, Duration.ofSeconds(1));
    }

    /** Starts a command in a folder, and waits for its line "ready". */
    static Process startUntilReady(Path folder, Object... command) throws IOException {
        Process process = new ProcessBuilder(command(command).command())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(process.inputReader().lines().filter("ready"::equals).findFirst())
                .isPresent();
        return process;
    }

    static void end(Process process) {
        process.descendants().toList().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    static Path script(Path file, String body) throws IOException {
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    /** Opens a file as a colleague would, whose machine has none of the binaries. */
    static Profile openElsewhere(Path file) {
        return ProfileLoader.load(file, LoadOptions.of(NO_HOST), Progress.NONE);
    }

    /** Each sample's stack, as "root;caller;leaf". */
    static List<String> stacks(Profile profile) {
        List<String> stacks = new ArrayList<>();
        for (int row = 0; row < profile.samples().size(); row++) {
            stacks.add(stack(profile, profile.samples().stack(row)));
        }
        return stacks;
    }

    static String stack(Profile profile, int leaf) {
        List<String> names = new ArrayList<>();
        for (int at = leaf; at != StackTable.NONE; at = profile.stacks().parent(at)) {
            names.add(0, profile.stacks().function(at).name());
        }
        return String.join(";", names);
    }
}
