package offbox.export.report;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.counters.RatioColors;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.flame.FlameLayout;
import offbox.export.SvgFlameStyle;

/** A flame graph whose colours are a ratio of two events. */
public final class RatioFlameStyle implements SvgFlameStyle {
    private final RatioColors ratios;
    private final FlameColors colors;
    private final SvgFlameStyle plain;

    /** @param plain says the rest of each tooltip */
    public RatioFlameStyle(RatioColors ratios, FlameColors colors, SvgFlameStyle plain) {
        this.ratios = ratios;
        this.colors = colors;
        this.plain = plain;
    }

    @Override
    public int fill(int node) {
        return ratios.fill(node, colors);
    }

    @Override
    public List<String> details(int node) {
        List<String> lines = new ArrayList<>(plain.details(node));
        lines.add(1, ratios.ratio().title() + ": " + ratios.describe(node));
        return lines;
    }

    @Override
    public List<SvgFlameStyle.Swatch> legend(FlameLayout layout) {
        List<SvgFlameStyle.Swatch> legend = new ArrayList<>();
        for (RatioColors.Shade shade : ratios.legend(colors)) {
            legend.add(new SvgFlameStyle.Swatch(
                    (legend.isEmpty() ? ratios.ratio().title() + " " : "") + shade.label(), shade.color()));
        }
        return legend;
    }
}
