package offbox.export.intervals;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.text.Units;

/** The columns with which the line of a call and that of a wait both start. */
final class IntervalLines {
    private IntervalLines() {}

    static void writeHeadings(OutputStream out, String last) throws IOException {
        out.write(columns("time (s)", "duration", "thread", last + "\n").getBytes(UTF_8));
    }

    static String seconds(Profile profile, long time) {
        return Units.fixed((time - profile.startNanos()) / 1e9, 6);
    }

    static String thread(Profile profile, int index) {
        RecordedThread thread = profile.threads().get(index);
        return thread.name() + "/" + thread.tid();
    }

    static String columns(String time, String duration, String thread, String rest) {
        return padding(time, 11) + time + padding(duration, 10) + " " + duration + "  " + thread + padding(thread, 20)
                + "  " + rest;
    }

    private static String padding(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length()));
    }
}
