package offbox.viewer.state;

import offbox.analysis.flame.FlameColors;
import offbox.analysis.tree.FunctionTable;
import offbox.viewer.theme.Palette;
import offbox.viewer.widgets.FunctionLabel;

/** The column of function names that all tables of a recording share. */
public final class FunctionColumn {
    private FunctionColumn() {}

    /** Fills a cell: the name, the flame graph's colour, and marks for inlining and for a search that finds it. */
    public static void show(
            ViewState state, FunctionLabel label, FunctionTable functions, int function, boolean inlined) {
        FlameColors.Scheme scheme = state.coloursProperty().get();
        label.showThemed(
                functions.get(function).name(),
                palette -> Palette.rgb(new FlameColors(scheme, palette.dark()).fill(functions, function, false)),
                inlined ? "inlined" : "",
                state.isCurrent(functions) && state.matches(function));
    }
}
