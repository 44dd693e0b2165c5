package offbox.export.diff;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.ChangeColors;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.PathChanges;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.flame.FlameLayout;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.export.FlameSvg;
import offbox.export.SvgFlameStyle;

/** The differential flame graph: the widths of one side, red and blue by change, and grey within noise. */
public final class DiffSvg {
    private DiffSvg() {}

    /** Sets up a graph, to which the caller may add a width, a search and the like. */
    public static FlameSvg of(Comparison comparison, String title, Side widths, boolean bottomUp, boolean dark) {
        PathChanges paths = bottomUp ? comparison.bottomUpPaths() : comparison.paths();
        String subtitle = ChangeText.findings(comparison) + ". " + ChangeText.scale(comparison) + ". Widths: "
                + comparison.measure().label() + " " + widths.label() + (bottomUp ? ", bottom-up." : ".");
        return new FlameSvg(paths.tree(widths), new FlameColors(FlameColors.Scheme.FUNCTION, dark))
                .title(title, subtitle)
                .style(new Style(paths, comparison.amounts(), new ChangeColors(dark)));
    }

    private record Style(PathChanges paths, Amounts amounts, ChangeColors colors) implements SvgFlameStyle {
        @Override
        public int fill(int node) {
            return colors.fill(paths.of(node));
        }

        @Override
        public List<String> details(int node) {
            CallTree tree = paths.tree(Side.AFTER);

            Change change = paths.of(node);
            List<String> lines = new ArrayList<>();
            lines.add(ChangeText.sentence(amounts, change));
            lines.add("total before " + amounts.describe(Side.BEFORE, change.before()) + ", after "
                    + amounts.describe(Side.AFTER, change.after()));
            String binary = tree.functions().binaryName(tree.function(node));
            if (!binary.isEmpty()) {
                lines.add((tree.inlined(node) ? "inlined in " : "in ") + binary);
            }
            return lines;
        }

        @Override
        public List<Swatch> legend(FlameLayout layout) {
            return List.of(
                    new Swatch("slower or new", colors.worse(1)),
                    new Swatch("within noise", colors.same()),
                    new Swatch("faster or gone", colors.better(1)));
        }
    }
}
