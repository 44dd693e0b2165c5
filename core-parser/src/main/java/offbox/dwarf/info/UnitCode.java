package offbox.dwarf.info;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.Attribute;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** Answers for the addresses of one unit. Its functions and its lines are read apart, and fail apart. */
final class UnitCode {
    private final Unit unit;
    private final Lazy<Unit> entries;
    private final Lazy<SubprogramIndex> outerFunctions;
    private final Lazy<SubprogramIndex> allFunctions;
    private final Consumer<MalformedException> onDamage;
    private final Lazy<LineTable> lines;

    UnitCode(Unit unit, SplitUnits splitUnits, Consumer<MalformedException> onDamage) {
        this.onDamage = onDamage;
        this.unit = unit;
        this.entries = new Lazy<>(() -> splitUnits.complete(unit));
        this.lines = new Lazy<>(() -> new LineTable(unit, true));
        this.outerFunctions = new Lazy<>(() -> new SubprogramIndex(entries.get(), false));
        this.allFunctions = new Lazy<>(() -> new SubprogramIndex(entries.get(), true));
    }

    List<SourceFrame> framesAt(long address, boolean withLines) {
        LineTable table = withLines ? lineTable() : null;
        InlineTree function = functionAt(address);
        int row = table == null ? -1 : table.rowAt(address, function == null ? null : declaration(function, 0));
        String file = table == null || row < 0 ? null : path(table, table.file(row));
        int line = table == null || row < 0 ? 0 : table.line(row);
        if (function == null) {
            return file == null ? List.of() : List.of(new SourceFrame(null, file, line));
        }
        List<SourceFrame> frames = new ArrayList<>(4);
        for (int node = function.innermostAt(address); node != InlineTree.NO_NODE; node = function.parent(node)) {
            Declaration declared = declaration(function, node);
            frames.add(new SourceFrame(declared == null ? null : declared.name(), file, line, declared));
            if (table != null) {
                file = path(table, function.callFile(node));
                line = function.callLine(node);
            }
        }
        return frames;
    }

    private @Nullable InlineTree functionAt(long address) {
        try {
            SubprogramIndex outer = outerFunctions.get();
            InlineTree function = outer.functionAt(address);
            return function != null || outer.isComplete()
                    ? function
                    : allFunctions.get().functionAt(address);
        } catch (MalformedException e) {
            onDamage.accept(e);
            return null;
        }
    }

    private @Nullable LineTable lineTable() {
        try {
            return unit.root.has(Attribute.LINE_TABLE) ? lines.get() : null;
        } catch (MalformedException e) {
            onDamage.accept(e);
            return null;
        }
    }

    private @Nullable Declaration declaration(InlineTree function, int node) {
        try {
            return function.declaration(node);
        } catch (MalformedException e) {
            onDamage.accept(e);
            return null;
        }
    }

    private @Nullable String path(LineTable table, long number) {
        try {
            return table.files.path(number);
        } catch (MalformedException e) {
            onDamage.accept(e);
            return null;
        }
    }
}
