package offbox.analysis.tree;

/** The weight and the number of the rows that end in each node of a top-down tree, and of those in its whole subtree. */
public interface NodeCosts {
    long self(int node);

    long total(int node);

    int selfCount(int node);

    int totalCount(int node);
}
