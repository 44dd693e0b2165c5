package offbox.viewer.state;

import offbox.analysis.FlameColors;
import offbox.analysis.FunctionTable;
import offbox.viewer.theme.Palette;
import offbox.viewer.widgets.FunctionLabel;

/** The column of function names that all tables of a recording share. */
public final class FunctionColumn {
    private FunctionColumn() {}

    /** Fills a cell: the name, the flame graph's colour, and marks for inlining and for a search that finds it. */
    public static void show(
            RecordingState state, FunctionLabel label, FunctionTable functions, int function, boolean inlined) {
        FlameColors colors =
                new FlameColors(state.coloursProperty().get(), label.palette().dark());
        label.show(
                functions.get(function).name(),
                Palette.rgb(colors.fill(functions, function, false)),
                inlined ? "inlined" : "",
                functions.equals(state.functions()) && state.matches(function));
    }
}
