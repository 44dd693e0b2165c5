package offbox.analysis.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.query.Dimension;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.NodeKeys;
import offbox.binaries.Binary;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import offbox.tasks.Sized;
import org.jspecify.annotations.Nullable;

/** Numbers the combinations of function, binary, file and line that a flat table tells apart. */
public final class FrameKeys implements Sized {
    /** The key of [gap] and [incomplete], which are no code and get no row. */
    static final int NO_KEY = -1;

    final int[] rowOfNodeKey;
    final List<Key> keys = new ArrayList<>();

    /** Ordered by names, so that rows of equal cost come out the same whatever the ids. */
    record Key(
            int function,
            int rank,
            int binary,
            String path,
            @Nullable String file,
            int line) implements Comparable<Key> {
        @Override
        public int compareTo(Key other) {
            int order = Integer.compare(rank, other.rank);
            if (order == 0) {
                order = path.compareTo(other.path);
            }
            if (order == 0) {
                order = (file == null ? "" : file).compareTo(other.file == null ? "" : other.file);
            }
            return order != 0 ? order : Integer.compare(line, other.line);
        }

        // Written out, since the generated ones are slow to start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && compareTo(key) == 0;
        }

        @Override
        public int hashCode() {
            return ((rank * 31 + path.hashCode()) * 31 + (file == null ? 0 : file.hashCode())) * 31 + line;
        }
    }

    public FrameKeys(NodeKeys nodeKeys, List<Dimension> dimensions) {
        FunctionTable functions = nodeKeys.functions();
        boolean bySymbol = dimensions.contains(Dimension.SYMBOL);
        boolean byBinary = bySymbol || dimensions.contains(Dimension.DSO);
        boolean byLine = dimensions.contains(Dimension.SRCLINE);
        int[] ranks = functions.ranks();
        Map<Key, Integer> ids = new HashMap<>();
        rowOfNodeKey = new int[nodeKeys.count()];
        for (int nodeKey = 0; nodeKey < rowOfNodeKey.length; nodeKey++) {
            int function = nodeKeys.function(nodeKey);
            if (functions.isHole(function)) {
                rowOfNodeKey[nodeKey] = NO_KEY;
                continue;
            }
            Binary binary = byBinary ? functions.binary(function) : null;
            StackFrame frame = nodeKeys.frame(nodeKey);
            Key key = new Key(
                    bySymbol ? function : FunctionTable.NONE,
                    bySymbol ? ranks[function] : 0,
                    binary == null
                            ? Function.NO_BINARY
                            : functions.get(function).binary(),
                    binary == null ? "" : binary.path(),
                    frame == null ? null : frame.file(),
                    frame != null && byLine ? frame.line() : 0);
            Integer known = ids.putIfAbsent(key, keys.size());
            rowOfNodeKey[nodeKey] = known == null ? keys.size() : known;
            if (known == null) {
                keys.add(key);
            }
        }
    }

    @Override
    public long bytes() {
        return 4L * rowOfNodeKey.length + 48L * keys.size();
    }
}
