package offbox.analysis.diff;

import offbox.analysis.diff.stats.Change;
import offbox.analysis.flame.FlameColors;

/** Red for worse, blue for better and grey within noise, as 0xRRGGBB. The stronger the change, the deeper the colour. */
public record ChangeColors(boolean dark) {
    /** From this ratio on, and from its inverse down, the colour is at its deepest. */
    private static final double DEEPEST_RATIO = 3;

    public int fill(Change change) {
        if (!change.verdict().changed()) {
            return same();
        }
        double strength = Math.min(1, Math.abs(Math.log(change.ratio())) / Math.log(DEEPEST_RATIO));
        return change.verdict().worse() ? worse(strength) : better(strength);
    }

    /** From pale at strength 0 to deep at 1. */
    public int worse(double strength) {
        return dark ? FlameColors.mix(0x6b3537, 0xcf3b38, strength) : FlameColors.mix(0xfbd2cd, 0xf4756b, strength);
    }

    /** From pale at strength 0 to deep at 1. */
    public int better(double strength) {
        return dark ? FlameColors.mix(0x2b4a73, 0x2470dc, strength) : FlameColors.mix(0xc9e2fb, 0x62a8f5, strength);
    }

    public int same() {
        return dark ? 0x353c45 : 0xe0e4e9;
    }
}
