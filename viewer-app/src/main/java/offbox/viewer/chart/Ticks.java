package offbox.viewer.chart;

import java.util.ArrayList;
import java.util.List;
import offbox.text.Units;

/** Round values for axes, as many as there is room to label. */
public final class Ticks {
    private static final double TIME_LABEL_ROOM = 84;
    private static final String[] TIME_UNITS = {" ns", " µs", " ms", " s"};
    private static final String[] MAGNITUDES = {"", "k", "M", "G"};

    private Ticks() {}
    /** For nanoseconds since the recording's start. */
    public static List<Tick> time(long from, long to, double pixels) {
        long step = roundStep((double) (to - from) * TIME_LABEL_ROOM / Math.max(pixels, TIME_LABEL_ROOM));
        List<Tick> ticks = new ArrayList<>();
        for (long time = -Math.floorDiv(-from, step) * step; time <= to; time += step) {
            ticks.add(new Tick((double) time, seconds(time, step), true));
        }
        return ticks;
    }
    /** "1.250 s", with as many decimals as it takes to tell times {@code resolution} apart. */
    public static String seconds(long time, long resolution) {
        int decimals = 0;
        for (long unit = 1_000_000_000; unit > Math.max(1, resolution); unit /= 10) {
            decimals++;
        }
        return Units.fixed((double) time / 1e9, decimals) + " s";
    }
    /** The least of 1, 2, 5, 10, 20 and so on that is at least {@code least}. */
    public static long roundStep(double least) {
        long decade = 1;
        while (decade * 5.0 < least) {
            decade *= 10;
        }
        return decade >= least ? decade : decade * (decade * 2.0 >= least ? 2 : 5);
    }
    /** For a logarithmic scale of nanoseconds, on which a microsecond is 3, with room for this many labels. */
    public static List<Tick> durations(double from, double to, double labels) {
        return logarithmic(from, to, labels, TIME_UNITS);
    }
    /** For a logarithmic scale of counts. */
    public static List<Tick> counts(double to, double labels) {
        return logarithmic(0, to, Math.min(labels, to + 1), MAGNITUDES);
    }

    private static List<Tick> logarithmic(double from, double to, double labels, String[] units) {
        double perDecade = Math.max(1, labels) / (to - from);
        int[] steps = perDecade > 20
                ? new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9}
                : perDecade > 3.4 ? new int[] {1, 2, 5} : new int[] {1};
        int every = (int) Math.ceil(1 / perDecade);
        List<Tick> ticks = new ArrayList<>();
        for (int decade = (int) Math.max(0, from); decade <= to; decade++) {
            int unit = Math.min(decade / 3, units.length - 1);
            for (int step : steps) {
                double value = decade + Math.log10(step);
                if (value >= from && value <= to) {
                    String label = Units.count(step * Math.round(Math.pow(10, decade - 3 * unit))) + units[unit];
                    ticks.add(new Tick(value, decade % every == 0 ? label : "", true));
                }
            }
        }
        return ticks;
    }
}
