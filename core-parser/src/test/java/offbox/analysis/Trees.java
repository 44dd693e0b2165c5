package offbox.analysis;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.tree.CallTree;

/** Spells trees as text: a line "root;…;node TOTAL/SELF" for each node below the root, with "*" for inlined. */
final class Trees {
    private Trees() {}

    static List<String> lines(CallTree tree) {
        List<String> lines = new ArrayList<>();
        add(tree, CallTree.ROOT, "", lines);
        return lines;
    }

    private static void add(CallTree tree, int parent, String prefix, List<String> lines) {
        for (int node : tree.children(parent)) {
            String path = prefix + tree.name(node) + (tree.inlined(node) ? "*" : "");
            lines.add(path + " " + tree.total(node) + "/" + tree.self(node));
            add(tree, node, path + ";", lines);
        }
    }
}
