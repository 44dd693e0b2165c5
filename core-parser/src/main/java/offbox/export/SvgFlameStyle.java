package offbox.export;

import java.util.List;
import offbox.analysis.flame.FlameLayout;

/** What the boxes of a {@link FlameSvg} look like and say. All text is plain, and is escaped by the writer. */
public interface SvgFlameStyle {
    /**
     * An entry of the legend.
     *
     * @param dashed drawn like an inferred frame
     */
    record Swatch(String label, int color, boolean dashed) {
        public Swatch(String label, int color) {
            this(label, color, false);
        }
    }

    /** As 0xRRGGBB. */
    int fill(int node);

    /** The lines of the tooltip that follow the name. */
    List<String> details(int node);

    /** What the colours in this layout mean. */
    List<Swatch> legend(FlameLayout layout);
}
