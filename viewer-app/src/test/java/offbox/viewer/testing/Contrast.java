package offbox.viewer.testing;

import javafx.scene.paint.Color;

/** The contrast ratio of WCAG 2, from 1 to 21. */
public final class Contrast {
    private Contrast() {}

    public static double between(Color one, Color other) {
        return (Math.max(luminance(one), luminance(other)) + 0.05)
                / (Math.min(luminance(one), luminance(other)) + 0.05);
    }

    private static double luminance(Color colour) {
        return 0.2126 * linear(colour.getRed())
                + 0.7152 * linear(colour.getGreen())
                + 0.0722 * linear(colour.getBlue());
    }

    private static double linear(double channel) {
        return channel <= 0.04045 ? channel / 12.92 : Math.pow((channel + 0.055) / 1.055, 2.4);
    }
}
