package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import org.jspecify.annotations.Nullable;

/** One way in which the two recordings were made differently. */
public record SetupDifference(String what, String before, String after) {
    private static final String MACHINE = "Machine";
    private static final String CPU = "CPU";

    boolean isOfMachine() {
        return what.equals(MACHINE) || what.equals(CPU);
    }

    /** What only one of the recordings states is not known to differ, and is left out. */
    public static List<SetupDifference> between(Profile before, Profile after) {
        List<SetupDifference> found = new ArrayList<>();
        class Both {
            void compare(String what, Function<Profile, @Nullable String> fact) {
                String first = fact.apply(before);
                String second = fact.apply(after);
                if (first != null && second != null && !first.isEmpty() && !second.isEmpty() && !first.equals(second)) {
                    found.add(new SetupDifference(what, first, second));
                }
            }
        }
        Both both = new Both();
        both.compare(MACHINE, profile -> profile.info().hostname());
        both.compare("Architecture", profile -> profile.info().arch());
        both.compare(CPU, profile -> profile.info().cpuModel());
        both.compare(
                "CPUs",
                profile -> profile.info().cpuCount() > 0
                        ? Integer.toString(profile.info().cpuCount())
                        : null);
        both.compare("Kernel", profile -> profile.info().kernelRelease());
        both.compare("perf", profile -> profile.info().perfVersion());
        both.compare("Command", profile -> command(profile.info()));
        both.compare("Events", SetupDifference::events);
        both.compare("Rate", SetupDifference::rate);
        both.compare("Stacks", profile -> stacks(profile.info().callGraph()));
        return found;
    }

    /** Without the output file, which always differs, and without the folder that perf is in. */
    private static String command(RecordingInfo info) {
        List<String> words = new ArrayList<>(info.commandLine());
        if (!words.isEmpty()) {
            words.set(0, words.get(0).substring(words.get(0).lastIndexOf('/') + 1));
        }
        for (int at = 1; at < words.size() && !words.get(at).equals("--"); at++) {
            String word = words.get(at);
            if (word.equals("-o") || word.equals("--output") || word.startsWith("--output=")) {
                words.subList(at, Math.min(words.size(), at + (word.contains("=") ? 1 : 2)))
                        .clear();
                break;
            }
        }
        return String.join(" ", words);
    }

    private static String events(Profile profile) {
        List<String> names = new ArrayList<>();
        profile.events().forEach(event -> names.add(event.name()));
        return String.join(", ", names);
    }

    private static @Nullable String rate(Profile profile) {
        for (Event event : profile.events()) {
            if (event.kind() == Event.Kind.CLOCK || event.kind() == Event.Kind.COUNTER) {
                return event.frequency() > 0 ? event.frequency() + " Hz" : "every " + event.period();
            }
        }
        return null;
    }

    private static String stacks(RecordingInfo.CallGraph callGraph) {
        return switch (callGraph) {
            case NONE -> "none";
            case FRAME_POINTER -> "frame pointers";
            case LBR, DWARF -> callGraph.name();
        };
    }
}
