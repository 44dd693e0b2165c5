package offbox.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.flame.FlameLayout;
import offbox.analysis.flame.FlameLayout.Box;
import offbox.analysis.query.Measure;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.Function;
import offbox.text.Units;

/** The look of one recording's flame graph. */
record PlainFlameStyle(CallTree tree, FlameColors colors) implements SvgFlameStyle {
    private static final int MOST_SWATCHES = 8;

    @Override
    public int fill(int node) {
        return colors.fill(tree, node);
    }

    @Override
    public List<String> details(int node) {
        Measure measure = tree.measure();
        long whole = tree.total(CallTree.ROOT);
        List<String> lines = new ArrayList<>();
        lines.add(measure.describe(tree.total(node)) + " (" + Units.percent(tree.total(node), whole) + ")"
                + (measure.countsRows() ? "" : " in " + measure.describeRows(tree.totalCount(node))));
        if (tree.selfCount(node) > 0) {
            lines.add("self " + measure.describe(tree.self(node)) + " (" + Units.percent(tree.self(node), whole) + ")");
        }
        String binary = tree.functions().binaryName(tree.function(node));
        if (!binary.isEmpty()) {
            lines.add((tree.inlined(node) ? "inlined in " : "in ") + binary);
        }
        if (tree.inferred(node) || tree.partlyInferred(node)) {
            lines.add(tree.inferred(node) ? "inferred by stack repair" : "partly inferred by stack repair");
        }
        return lines;
    }

    /** The kinds of code that occur, with the one that covers most first, and then the marks that occur. */
    @Override
    public List<Swatch> legend(FlameLayout layout) {
        Map<String, Swatch> swatches = new LinkedHashMap<>();
        Map<String, Double> areas = new HashMap<>();
        boolean inlined = false;
        boolean inferred = false;
        for (List<Box> row : layout.rows()) {
            for (Box box : row) {
                int function = tree.function(box.node());
                if (function != FunctionTable.NONE && !tree.functions().isHole(function)) {
                    Swatch swatch = swatchOf(function);
                    swatches.putIfAbsent(swatch.label(), swatch);
                    areas.merge(swatch.label(), box.width(), Double::sum);
                }
                inlined |= tree.inlined(box.node());
                inferred |= tree.inferred(box.node());
            }
        }
        List<Swatch> all = new ArrayList<>(swatches.values());
        all.sort(Comparator.comparingDouble(swatch -> -areas.getOrDefault(swatch.label(), 0.0)));
        List<Swatch> legend = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_SWATCHES)));
        if (inlined) {
            legend.add(new Swatch(
                    "paler, in italics: inlined", colors.inlined(all.get(0).color())));
        }
        if (inferred) {
            legend.add(new Swatch("inferred", colors.background(), true));
        }
        return legend;
    }

    private Swatch swatchOf(int function) {
        FunctionTable functions = tree.functions();
        Function.Kind kind = functions.get(function).kind();
        if (kind == Function.Kind.SYSCALL || kind == Function.Kind.WAIT) {
            return new Swatch(kind == Function.Kind.SYSCALL ? "system call" : "off the CPU", colors.waiting());
        }
        if (colors.scheme() == FlameColors.Scheme.BINARY) {
            String binary = functions.binaryName(function);
            return new Swatch(binary.isEmpty() ? "no binary" : binary, colors.fill(functions, function, false));
        }
        if (colors.scheme() == FlameColors.Scheme.KIND) {
            return new Swatch(
                    functions.binary(function) == null
                            ? "unknown"
                            : functions.kind(function).label(),
                    colors.fill(functions, function, false));
        }
        return functions.inKernel(function)
                ? new Swatch("kernel", colors.kernel())
                : new Swatch("user code", colors.user());
    }
}
