package offbox.load.imported;

import java.util.Locale;

/** The units of time that pprof and speedscope name. */
public final class TimeUnits {
    private TimeUnits() {}

    /** 0 for what is no unit of time. */
    public static long nanosIn(String unit) {
        return switch (unit.toLowerCase(Locale.ROOT)) {
            case "nanoseconds", "nanosecond", "ns" -> 1;
            case "microseconds", "microsecond", "us" -> 1_000;
            case "milliseconds", "millisecond", "ms" -> 1_000_000;
            case "seconds", "second", "s" -> 1_000_000_000;
            default -> 0;
        };
    }
}
