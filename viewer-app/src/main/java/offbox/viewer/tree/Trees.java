package offbox.viewer.tree;

import java.util.BitSet;
import java.util.List;
import offbox.analysis.tree.CallTree;

/** The tree that a {@link TreeTable} lists, with whatever else its columns read. */
public interface Trees {
    CallTree main();
    /** Trees of other costs, in which each row finds the node that has its path. */
    List<CallTree> others();
    /** The order of siblings that the chosen columns leave open, the most telling first. */
    int compare(int node, int other);
    /** The nodes that are open at first, with their ancestors. */
    int[] openAtFirst();
    /** The node to scroll to at first, or {@link CallTree#NONE}. */
    int inSightAtFirst();
    /** The node that stands for a function that was selected without a path, or {@link CallTree#NONE}. */
    int placeOf(BitSet functions);
}
