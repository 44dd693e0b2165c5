package offbox.viewer.state;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Transform;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.binaries.Binary;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Notices;

/** The context menu of a function, the same in every pane. */
public final class FunctionMenu {
    private FunctionMenu() {}

    /** The items for whatever is selected; select the function under the pointer first. Empty if there is none. */
    public static List<MenuItem> items(ViewState state, Node owner) {
        Selection selection = state.selection();
        if (!selection.hasFunction()) {
            return List.of();
        }
        FunctionTable functions = state.functions();
        int function = selection.function();
        List<MenuItem> items = new ArrayList<>(MyCodeMenu.items(state, function));
        items.addAll(transforms(state, function));
        items.add(new SeparatorMenuItem());
        for (PaneId pane : state.panes()) {
            items.add(Buttons.item("Show in " + pane.title(), () -> state.show(pane)));
        }
        items.add(new SeparatorMenuItem());
        if (state instanceof RecordingState recording) {
            items.add(Buttons.item("Add a note…", () -> recording.notebook().noteOnFunction(owner, function)));
        }
        items.add(Buttons.item(
                "Copy name", () -> Notices.copy(owner, functions.get(function).fullName())));
        if (selection.stack() != Selection.NOTHING || !selection.path().isEmpty()) {
            items.add(Buttons.item("Copy stack", () -> Notices.copy(owner, stackText(state, selection))));
        }
        return items;
    }

    /** A frame a line, from the leaf to the root. */
    public static String stackText(ViewState state, Selection selection) {
        StackTable stacks = state.stacks();
        StringJoiner lines = new StringJoiner(System.lineSeparator());
        if (stacks != null && selection.stack() != Selection.NOTHING) {
            for (StackFrame frame : stacks.framesOf(selection.stack())) {
                String name = stacks.functions().get(frame.function()).fullName();
                String place = frame.file() == null ? "" : " at " + frame.file() + ":" + frame.line();
                lines.add(name + (frame.inlined() ? " (inlined)" : "") + place);
            }
        } else {
            for (int depth = selection.path().size() - 1; depth >= 0; depth--) {
                CallTree.Step step = selection.path().get(depth);
                lines.add(step.name() + (step.inlined() ? " (inlined)" : ""));
            }
        }
        return lines.toString();
    }

    private static List<MenuItem> transforms(ViewState state, int function) {
        FunctionRef ref = state.functions().ref(function);
        List<MenuItem> items = new ArrayList<>();
        items.add(transform(state, "Focus on this function", Transform.focus(ref)));
        items.add(transform(state, "Drop its samples", Transform.drop(ref)));
        items.add(transform(state, "Merge into its caller", Transform.merge(ref)));
        items.add(transform(state, "Collapse its recursion", Transform.collapseRecursion(ref)));
        Binary binary = state.functions().binary(function);
        if (binary != null) {
            items.add(transform(state, "Collapse " + binary.name(), Transform.collapseBinary(binary.path())));
        }
        return items;
    }

    private static MenuItem transform(ViewState state, String text, Transform transform) {
        MenuItem item = Buttons.item(text, () -> state.reshape(shape -> shape.plus(transform)));
        item.setDisable(state.shape().transforms().contains(transform));
        return item;
    }
}
