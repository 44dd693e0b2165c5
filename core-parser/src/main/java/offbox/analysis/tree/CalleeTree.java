package offbox.analysis.tree;

import offbox.demangle.Node;

/** What a function calls, from all its outermost calls together. A node's members are the top-down nodes that it joins. */
public final class CalleeTree extends LazyTree {
    private final TopDownTree source;

    public CalleeTree(TopDownTree source, int function) {
        super(source.shape, null, source.measure(), function * 2);
        this.source = source;
        for (int call : source.outermost(FunctionTable.only(function))) {
            join(node(ROOT), call);
        }
    }

    @Override
    void addChildren(int id, Node node) {
        for (int at = 0; at < node.memberCount; at++) {
            for (int callee : source.children(node.members[at])) {
                join(childFor(id, source.key(callee)), callee);
            }
        }
        node.forget();
    }

    private void join(Node node, int member) {
        node.total += source.total(member);
        node.totalCount += source.totalCount(member);
        node.self += source.self(member);
        node.selfCount += source.selfCount(member);
        node.evidence |= source.evidence(member);
        if (source.hasChildren(member)) {
            node.hasChildren = true;
            node.remember(member);
        }
    }
}
