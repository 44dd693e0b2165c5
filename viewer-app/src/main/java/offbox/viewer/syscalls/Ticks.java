package offbox.viewer.syscalls;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.intervals.DurationIndex;
import offbox.text.Units;
import offbox.viewer.syscalls.TickAxis.Tick;

/** Round values for the axes, as many as there is room to label. */
final class Ticks {
    private static final double TIME_LABEL_ROOM = 84;
    private static final double LINE_ROOM = 15;
    private static final String[] TIME_UNITS = {" ns", " µs", " ms", " s"};
    private static final String[] MAGNITUDES = {"", "k", "M", "G"};

    private Ticks() {}

    /** For nanoseconds since the recording's start. */
    static List<Tick> time(double from, double to, double pixels) {
        double least = Math.max(1, (to - from) * TIME_LABEL_ROOM / Math.max(pixels, TIME_LABEL_ROOM));
        int exponent = (int) Math.log10(least);
        double decade = Math.pow(10, exponent);
        int factor = least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10;
        int decimals = Math.max(0, 9 - exponent - factor / 10);
        double step = factor * decade;
        List<Tick> ticks = new ArrayList<>();
        for (long count = (long) Math.ceil(from / step); count * step <= to; count++) {
            ticks.add(new Tick(count * step, Units.fixed(count * step / 1e9, decimals) + " s", true));
        }
        return ticks;
    }

    static List<Tick> durations(DurationIndex index, double pixels) {
        return decades(index.lowestDecade(), index.highestDecade(), pixels / LINE_ROOM, TIME_UNITS);
    }

    static List<Tick> counts(int highestDecade, double pixels) {
        return decades(0, highestDecade, pixels / (2 * LINE_ROOM), MAGNITUDES);
    }

    private static List<Tick> decades(int lowest, int highest, double labels, String[] units) {
        int every = (int) Math.max(1, Math.ceil((highest - lowest) / Math.max(1, labels)));
        List<Tick> ticks = new ArrayList<>();
        for (int decade = lowest; decade <= highest; decade++) {
            int unit = Math.min(decade / 3, units.length - 1);
            String label = Units.count(DurationIndex.nanosAt(decade - 3 * unit)) + units[unit];
            ticks.add(new Tick(decade, decade % every == 0 ? label : "", true));
        }
        return ticks;
    }
}
