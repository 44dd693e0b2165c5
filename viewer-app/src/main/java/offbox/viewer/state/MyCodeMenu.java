package offbox.viewer.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.MyCode;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.Ownership;
import offbox.binaries.Binary;
import offbox.viewer.widgets.Buttons;

/** The items of a function's menu that act while only the user's own code is shown. */
final class MyCodeMenu {
    private MyCodeMenu() {}

    static List<MenuItem> items(ViewState state, int function) {
        MyCode myCode = state.shape().myCode();
        FunctionTable functions = state.functions();
        if (myCode == null || !(functions.isCode(function) || function == functions.otherCode())) {
            return List.of();
        }
        List<MenuItem> items = new ArrayList<>();
        boolean foreign = Ownership.isForeign(functions, myCode, function);
        if (!foreign) {
            FunctionRef ref = functions.ref(function);
            boolean open = myCode.unfolded().contains(ref);
            items.add(item(
                    state,
                    open ? "Fold the code beneath it" : "Unfold the code beneath it",
                    myCode.unfolding(ref, !open)));
        }
        Binary binary = functions.binary(function);
        for (String path : Arrays.asList(functions.sourceFile(function), binary == null ? null : binary.path())) {
            if (path != null) {
                String name = path.substring(path.lastIndexOf('/') + 1);
                items.add(item(
                        state,
                        "Count " + name + (foreign ? " as mine" : " as not mine"),
                        myCode.counting(path, foreign)));
            }
        }
        items.add(new SeparatorMenuItem());
        return items;
    }

    private static MenuItem item(ViewState state, String text, MyCode changed) {
        return Buttons.item(text, () -> state.reshape(shape -> shape.withMyCode(changed)));
    }
}
