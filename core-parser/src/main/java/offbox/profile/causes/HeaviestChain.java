package offbox.profile.causes;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import offbox.profile.IntervalTable;

/** Picks, among the chains that explain the moments of a wait, the one that explains the most. */
final class HeaviestChain {
    /** A longer story is looked at in so many even steps. */
    private static final int MOST_STEPS = 20_000;
    /** A wait of an awaited thread, or all that it ran. */
    private record Key(int thread, int waitRow) {}

    private static final class Node {
        final Map<Key, Node> next = new LinkedHashMap<>();
        final Int2LongOpenHashMap nanosByStack = new Int2LongOpenHashMap();
        final long[] nanosByKind = new long[Cause.Kind.values().length];
        long start = Long.MAX_VALUE;
        long end;
        long nanos;
    }

    private HeaviestChain() {}

    static List<Cause> of(WakerWalk walk, int wait) {
        IntervalTable waits = walk.profile.waits();
        Node root = new Node();
        Trail trail = new Trail();
        long leastStep = waits.length(wait) / MOST_STEPS + 1;
        for (long moment = waits.start(wait), next; moment < waits.end(wait); moment = next) {
            walk.follow(wait, moment, trail);
            next = Math.min(waits.end(wait), Math.max(trail.until, moment + leastStep));
            add(root, trail, moment, next);
        }
        List<Cause> chain = new ArrayList<>();
        for (Node node = root; !node.next.isEmpty(); ) {
            Map.Entry<Key, Node> heaviest =
                    Collections.max(node.next.entrySet(), Comparator.comparingLong(entry -> entry.getValue().nanos));
            long followed =
                    node.next.values().stream().mapToLong(each -> each.nanos).sum();
            if (node != root && followed < node.nanos - followed) {
                break;
            }
            node = heaviest.getValue();
            chain.add(causeOf(heaviest.getKey(), node));
        }
        return chain;
    }

    private static void add(Node root, Trail trail, long from, long to) {
        Node node = root;
        for (int hop = 1; hop < trail.hops; hop++) {
            node = node.next.computeIfAbsent(new Key(trail.threads[hop], trail.waits[hop]), key -> new Node());
            node.start = Math.min(node.start, from);
            node.end = to;
            node.nanos += to - from;
            node.nanosByStack.addTo(trail.stacks[hop], to - from);
            node.nanosByKind[(hop == trail.hops - 1 ? trail.ending : Cause.Kind.WAITING).ordinal()] += to - from;
        }
    }

    private static Cause causeOf(Key key, Node node) {
        int stack = Collections.max(
                        node.nanosByStack.int2LongEntrySet(), Comparator.comparingLong(Int2LongMap.Entry::getLongValue))
                .getIntKey();
        Cause.Kind kind = Collections.max(
                List.of(Cause.Kind.values()), Comparator.comparingLong(each -> node.nanosByKind[each.ordinal()]));
        return new Cause(kind, key.thread(), node.start, node.end, stack, key.waitRow(), node.nanos);
    }
}
