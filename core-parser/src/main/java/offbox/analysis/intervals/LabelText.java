package offbox.analysis.intervals;

import java.util.ArrayList;
import java.util.List;
import offbox.arch.syscalls.ArgumentDecoder;
import offbox.profile.LabelColumn;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.text.Units;

/** A label's value for people. */
public final class LabelText {
    private LabelText() {}

    /** The row must have the label. {@code ownCpu} is the row's. */
    public static String of(Profile profile, LabelColumn label, int row, int ownCpu) {
        return switch (label.key().type()) {
            case TEXT -> String.valueOf(label.text(row));
            case NUMBER -> Units.count(label.number(row));
            case ADDRESS -> ArgumentDecoder.hex(label.number(row));
            case DURATION -> Units.duration(label.number(row));
            case THREAD -> thread(profile, label.code(row));
            case CPU -> "from CPU " + ownCpu + " to CPU " + label.code(row);
            case STACK -> Callers.nameOf(profile, label.code(row));
            case WORDS -> String.join(" ", words(label, row));
        };
    }

    /** "worker (tid 413)" */
    public static String thread(Profile profile, int index) {
        RecordedThread thread = profile.threads().get(index);
        return thread.name() + " (tid " + thread.tid() + ")";
    }

    public static List<String> words(LabelColumn label, int row) {
        List<String> words = new ArrayList<>();
        for (int index = 0; index < label.wordCount(row); index++) {
            words.add(ArgumentDecoder.hex(label.word(row, index)));
        }
        return words;
    }
}
