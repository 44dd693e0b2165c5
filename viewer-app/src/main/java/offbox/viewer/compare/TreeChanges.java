package offbox.viewer.compare;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.collections.ObservableList;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableView;
import javafx.scene.layout.BorderPane;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.widgets.FunctionLabel;

/** The call tree of both sides, with the largest real change first at each level, and opened along the real changes. */
final class TreeChanges extends BorderPane {
    private static final int MOST_OPENED = 200;
    /** As in compare.css. */
    private static final double INDENT = 10;

    private static final double ROOM_FOR_NAME = 260;

    private final ComparisonState state;
    private final TreeTableView<Row> tree;
    private boolean following;

    private record Row(Comparison comparison, int node) {
        TopDownTree shape() {
            return comparison.tree(Side.AFTER);
        }

        Change change() {
            return comparison.paths().of(node);
        }

        String name() {
            return shape().name(node);
        }

        List<Row> children() {
            return Arrays.stream(comparison.paths().children(node))
                    .mapToObj(child -> new Row(comparison, child))
                    .sorted(Comparator.comparing(
                                    (Row row) -> !row.change().verdict().changed())
                            .thenComparingDouble(row -> -Math.abs(row.change().delta())))
                    .toList();
        }

        /** Whether the change is this node's own, and not mostly that of one callee. */
        boolean leads() {
            return Arrays.stream(comparison.paths().children(node))
                    .filter(child -> !shape().inlined(child))
                    .mapToObj(comparison.paths()::of)
                    .noneMatch(callee -> callee.verdict().changed() && callee.delta() / change().delta() > 0.5);
        }
    }

    /** Its children are made when they are first asked for. */
    private static final class Item extends TreeItem<Row> {
        private boolean filled;

        Item(Row row) {
            super(row);
        }

        @Override
        public boolean isLeaf() {
            Row row = getValue();
            return !row.comparison.tree(Side.BEFORE).hasChildren(row.node)
                    && !row.shape().hasChildren(row.node);
        }

        @Override
        public ObservableList<TreeItem<Row>> getChildren() {
            if (!filled) {
                filled = true;
                super.getChildren()
                        .setAll(getValue().children().stream().map(Item::new).toList());
            }
            return super.getChildren();
        }
    }

    TreeChanges(ComparisonState state) {
        this.state = state;
        tree = Tables.tree("Changes by call path", List.of());
        Tables.setColumns(tree, columns());
        tree.setTreeColumn(tree.getColumns().get(tree.getColumns().size() - 1));
        tree.expandedItemCountProperty().addListener((property, old, count) -> makeRoomForDeepestRow());
        Tables.setMenuItems(tree, () -> ChangeMenu.items(state, tree));
        tree.getSelectionModel().selectedItemProperty().addListener((property, old, item) -> {
            if (item != null && !following && item.getValue().comparison.equals(state.comparison())) {
                state.pickNode(item.getValue().shape(), item.getValue().node);
            }
        });
        state.pickProperty().addListener((property, old, pick) -> followPick());
        state.onComparison(this::show);
        setMinSize(0, 0);
        setCenter(tree);
    }

    /** The path comes last, where it can grow with the depth and push no number out of sight. */
    private List<Column<Row>> columns() {
        List<Column<Row>> columns = new ArrayList<>();
        columns.add(ChangeColumns.verdict(Row::change, Row::leads));
        columns.addAll(ChangeColumns.numbers(
                Row::change, () -> tree.getRoot().getValue().comparison.measure()));
        columns.add(Column.<Row>text(
                        "Binary",
                        row -> row.shape().functions().binaryName(row.shape().function(row.node)))
                .styled("muted")
                .width(112));
        columns.add(Column.text("Call path", Row::name).grow().view(this::nameCell));
        return columns;
    }

    /** It follows the search by itself, as refreshing the tree would make every cell anew. */
    private Column.CellView<Row> nameCell() {
        FunctionLabel label = new FunctionLabel();
        Consumer<Row> show = row -> {
            label.setUserData(row);
            String badge = row.shape().inlined(row.node) ? "inlined" : "";
            label.show(row.name(), null, badge, state.matches(row.shape().function(row.node)));
        };
        state.matchesProperty().addListener((property, old, found) -> {
            if (label.getUserData() instanceof Row row) {
                show.accept(row);
            }
        });
        return new Column.CellView<>(label, show);
    }

    private void makeRoomForDeepestRow() {
        int deepest = 0;
        Deque<TreeItem<Row>> open = new ArrayDeque<>(List.of(tree.getRoot()));
        while (!open.isEmpty()) {
            TreeItem<Row> item = open.pop();
            deepest = Math.max(deepest, item.getValue().shape().depth(item.getValue().node));
            item.getChildren().stream().filter(TreeItem::isExpanded).forEach(open::push);
        }
        tree.getTreeColumn().setMinWidth(deepest * INDENT + ROOM_FOR_NAME);
    }

    private void show(Comparison comparison) {
        Item root = new Item(new Row(comparison, CallTree.ROOT));
        root.setExpanded(true);
        int opened = 0;
        TopDownTree shape = comparison.tree(Side.AFTER);
        for (int node : comparison.paths().changed()) {
            if (opened++ < MOST_OPENED && !shape.inlined(node)) {
                open(root, node);
            }
        }
        following = true;
        tree.getSelectionModel().clearSelection();
        tree.setRoot(root);
        following = false;
        followPick();
    }

    /** Expands the ancestors of a node, and returns its item. */
    private static TreeItem<Row> open(TreeItem<Row> root, int node) {
        TreeItem<Row> item = root;
        int[] lineage = root.getValue().shape().lineage(node);
        for (int depth = 1; depth < lineage.length; depth++) {
            int wanted = lineage[depth];
            item.setExpanded(true);
            item = item.getChildren().stream()
                    .filter(child -> child.getValue().node == wanted)
                    .findFirst()
                    .orElseThrow();
        }
        return item;
    }

    private void followPick() {
        TreeItem<Row> root = tree.getRoot();
        if (root == null || !Objects.equals(root.getValue().comparison, state.comparison())) {
            return;
        }
        int node = pickedNode(root.getValue().comparison);
        TreeItem<Row> selected = tree.getSelectionModel().getSelectedItem();
        if (selected != null && selected.getValue().node == node) {
            return;
        }
        following = true;
        tree.getSelectionModel().clearSelection();
        if (node != CallTree.ROOT) {
            TreeItem<Row> item = open(root, node);
            tree.getSelectionModel().select(item);
            tree.scrollTo(Math.max(0, tree.getRow(item) - 4));
        }
        following = false;
    }

    private int pickedNode(Comparison comparison) {
        List<CallTree.Step> path = state.pickProperty().get().path();
        if (path == null) {
            return comparison.paths().mostChanged(state.pickedFunction());
        }
        // The deeper match is the later id, as both lie on one path.
        return Math.max(
                comparison.tree(Side.BEFORE).find(path),
                comparison.tree(Side.AFTER).find(path));
    }
}
