package offbox.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.diagnostics.InputException;
import offbox.profile.Event;
import offbox.profile.Frame;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;

/** Reads folded stacks, "root;caller;leaf COST", as other profilers write them. */
final class FoldedStacks {
    private FoldedStacks() {}

    static Profile read(Path file) {
        StackTable.Builder stacks = new StackTable.Builder();
        SampleTable.Builder samples = new SampleTable.Builder(0);
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                int space = line.lastIndexOf(' ');
                int stack = StackTable.NONE;
                for (String name : line.substring(0, space).split(";", -1)) {
                    stack = stacks.stack(stack, Frame.of(stacks.function(Function.marker(Function.Kind.NAMED, name))));
                }
                samples.add(
                        0,
                        0,
                        SampleTable.NO_CPU,
                        0,
                        Long.parseLong(line.substring(space + 1)),
                        stack,
                        StackQuality.RECORDED);
            }
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
        return new Profile.Builder(RecordingInfo.UNKNOWN, stacks.build(), samples.build())
                .events(List.of(new Event("folded", Event.Kind.COUNTER, 0, 1, null)))
                .threads(List.of(new RecordedThread(0, 0, 0, "all", "all", "")))
                .build();
    }
}
