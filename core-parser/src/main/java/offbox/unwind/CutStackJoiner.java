package offbox.unwind;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import offbox.dwarf.frame.FrameRule;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;
import org.jspecify.annotations.Nullable;

/**
 * Completes stacks that outran their copy, from other samples of the thread that passed through the same function at the
 * same stack address and saw further.
 *
 * <p>Two callers can occupy the same addresses, and the samples may happen to show only one. So a caller is borrowed only
 * if it was seen on several separate visits, and only for samples of the period in which they went on. Where visits disagree, the part
 * that all share is kept, after a gap. A stack is completed to a root, or left as it is.
 */
public final class CutStackJoiner {
    /** If two callers are equally frequent, so many visits all show the same one in 1 case of 16. */
    private static final int LEAST_VISITS = 5;

    /** Visits are seen by chance, so their period reaches so many of their mean intervals beyond the first and last. */
    private static final int UNSEEN_INTERVALS = 2;

    private static final int UNKNOWN = -2;
    private static final Place[] NO_CALLERS = {};

    /** One thread's samples in time order. */
    public interface Samples {
        int size();

        int stack(int sample);

        long rootAddress(int sample);

        boolean isCut(int sample);

        void replaceStack(int sample, int joined);
    }

    /** A function at a stack address. */
    private static final class Place {
        final long address;
        /** Some site in the function. */
        final int location;

        /** The call of {@link #join} that it belongs to. */
        final int round;

        Place[] callers = NO_CALLERS;
        int callSite = UNKNOWN;
        boolean afterGap;
        int visits;
        int firstSample;
        int lastSample = UNKNOWN;
        /** Not {@link #UNKNOWN} if a stack ends here: what that stack has above this frame. */
        int aboveRoot = UNKNOWN;

        /** The nearest place that all its callers lead to. */
        @Nullable
        Place sure;

        boolean judged;
        boolean trusted;
        int depth;
        int borrowed = UNKNOWN;

        Place(long address, int location, int round) {
            this.round = round;
            this.address = address;
            this.location = location;
        }
    }

    private final StackTree tree;
    private final List<Site> sites;
    private final int[] functionOfSite;
    private final IdentityHashMap<CodeFile, Long2IntOpenHashMap> functionIds = new IdentityHashMap<>();
    private int functionCount;
    private Long2ObjectOpenHashMap<Place> places = new Long2ObjectOpenHashMap<>();
    private int round;

    /** Where each node's frame lay when it was last seen. If it lies there again, its call has been noted. */
    private final @Nullable Place[] placeOfNode;

    private final List<Place> pending = new ArrayList<>();
    private int[] path = new int[256];

    public CutStackJoiner(StackTree tree, List<Site> sites) {
        this.tree = tree;
        this.sites = sites;
        this.functionOfSite = new int[sites.size()];
        this.placeOfNode = new Place[tree.size()];
    }

    public void join(Samples samples) {
        long lowestCut = lowestCut(samples);
        if (lowestCut == Long.MAX_VALUE) {
            return;
        }
        places = new Long2ObjectOpenHashMap<>((int) Math.min(4L * samples.size(), 1 << 16));
        round++;
        for (int sample = 0; sample < samples.size(); sample++) {
            witness(samples, sample, lowestCut);
        }
        for (int sample = 0; sample < samples.size(); sample++) {
            complete(samples, sample);
        }
    }

    private static long lowestCut(Samples samples) {
        long lowest = Long.MAX_VALUE;
        for (int sample = 0; sample < samples.size(); sample++) {
            lowest = samples.isCut(sample) ? Math.min(lowest, samples.rootAddress(sample)) : lowest;
        }
        return lowest;
    }

    /** Notes who called whom in a sample, from its root down to the deepest place at which any stack was cut. */
    private void witness(Samples samples, int sample, long lowestCut) {
        long address = samples.rootAddress(sample);
        if (address < lowestCut) {
            return;
        }
        Place caller = null;
        int callSite = UNKNOWN;
        boolean gap = false;
        for (int depth = loadPath(samples.stack(sample)) - 1; depth >= 0; depth--) {
            int node = path[depth];
            int location = tree.location(node);
            if (Location.isMarker(location)) {
                gap = location == Location.GAP;
                continue;
            }
            address -= tree.rise(node);
            if (address < lowestCut || (caller != null && tree.rise(node) <= 0)) {
                return;
            }
            Place place = placeOfNode[node];
            if (place == null || place.address != address || place.round != round) {
                place = placeOf(address, location);
                if (place.address != address) {
                    return;
                }
                placeOfNode[node] = place;
                if (caller != null) {
                    noteCall(place, caller, callSite, gap, sample);
                }
            }
            if (caller != null) {
                place.visits += place.lastSample == sample - 1 ? 0 : 1;
                place.lastSample = sample;
            } else if (!samples.isCut(sample)) {
                place.aboveRoot = tree.parent(node);
            }
            caller = place;
            callSite = Location.inferred(location);
            gap = false;
        }
    }

    private int loadPath(int stack) {
        int depth = 0;
        for (int node = stack; node != StackTree.NONE; node = tree.parent(node)) {
            if (depth == path.length) {
                path = Arrays.copyOf(path, 2 * depth);
            }
            path[depth++] = node;
        }
        return depth;
    }

    private static void noteCall(Place place, Place caller, int callSite, boolean gap, int sample) {
        if (place.callers.length == 0) {
            place.callSite = callSite;
            place.firstSample = sample;
        } else if (Location.site(place.callSite) != Location.site(callSite)) {
            place.callSite = Location.vague(place.callSite);
        }
        place.afterGap |= gap;
        for (Place known : place.callers) {
            if (known == caller) {
                return;
            }
        }
        Place[] more = new Place[place.callers.length + 1];
        System.arraycopy(place.callers, 0, more, 0, place.callers.length);
        more[place.callers.length] = caller;
        place.callers = more;
    }

    private Place placeOf(long address, int location) {
        long key = key(address, location);
        Place place = places.get(key);
        if (place == null) {
            place = new Place(address, location, round);
            places.put(key, place);
        }
        return place;
    }

    /** No thread's stack spans 4 GiB, so the low half of an address tells its frames apart. */
    private long key(long address, int location) {
        int site = Location.site(location);
        if (functionOfSite[site] == 0) {
            functionOfSite[site] = functionId(sites.get(site));
        }
        return address << 32 | functionOfSite[site];
    }

    private int functionId(Site site) {
        FrameRule rule = site.rule();
        if (rule == null || !rule.origin().exact()) {
            return ++functionCount;
        }
        Long2IntOpenHashMap ids = functionIds.computeIfAbsent(site.file, file -> new Long2IntOpenHashMap());
        int known = ids.putIfAbsent(rule.origin().start(), functionCount + 1);
        return known != 0 ? known : ++functionCount;
    }

    /** Only the places at which stacks were cut, and those above them, are ever judged. */
    private void judgeWithCallers(Place start) {
        pending.add(start);
        while (!pending.isEmpty()) {
            int waiting = pending.size();
            Place place = pending.get(waiting - 1);
            for (Place caller : place.callers) {
                if (!caller.judged) {
                    pending.add(caller);
                }
            }
            if (pending.size() == waiting) {
                pending.remove(waiting - 1);
                if (!place.judged) {
                    judge(place);
                }
            }
        }
    }

    private static void judge(Place place) {
        place.judged = true;
        if (place.callers.length == 0) {
            place.trusted = place.aboveRoot != UNKNOWN;
            place.firstSample = -1;
            place.lastSample = Integer.MAX_VALUE;
            return;
        }
        Place shared = place.callers[0];
        for (Place caller : place.callers) {
            shared = nearestShared(shared, caller);
        }
        place.sure = shared;
        if (shared != null) {
            place.depth = shared.depth + 1;
            place.trusted = shared.trusted && place.visits >= LEAST_VISITS;
            int unseen = UNSEEN_INTERVALS * ((place.lastSample - place.firstSample) / Math.max(1, place.visits - 1));
            place.firstSample = Math.max(place.firstSample - unseen, shared.firstSample);
            place.lastSample = Math.min(place.lastSample + unseen, shared.lastSample);
        }
    }

    private static @Nullable Place nearestShared(@Nullable Place one, @Nullable Place other) {
        Place left = one;
        Place right = other;
        while (left != null && right != null && left != right) {
            if (left.depth >= right.depth) {
                left = left.sure;
            } else {
                right = right.sure;
            }
        }
        return left == right ? left : null;
    }

    private void complete(Samples samples, int sample) {
        if (!samples.isCut(sample)) {
            return;
        }
        int stack = samples.stack(sample);
        int depth = loadPath(stack);
        // The root of a cut stack is the mark of being incomplete.
        Place place = depth < 2 ? null : places.get(key(samples.rootAddress(sample), tree.location(path[depth - 2])));
        if (place != null && !place.judged) {
            judgeWithCallers(place);
        }
        if (place != null
                && place.sure != null
                && place.trusted
                && sample > place.firstSample
                && sample < place.lastSample) {
            samples.replaceStack(sample, tree.graft(callersOf(place), stack));
        }
    }

    /** The stack of borrowed frames above a trusted place. */
    private int callersOf(Place start) {
        for (Place place = start; place != null && place.borrowed == UNKNOWN; place = place.sure) {
            pending.add(place);
        }
        while (!pending.isEmpty()) {
            Place place = pending.remove(pending.size() - 1);
            Place sure = place.sure;
            if (sure == null) {
                place.borrowed = place.aboveRoot;
                continue;
            }
            boolean agreed = place.callers.length == 1;
            int caller = tree.child(
                    sure.borrowed, agreed ? place.callSite : Location.vague(Location.inferred(sure.location)), 0);
            place.borrowed = agreed && !place.afterGap ? caller : tree.child(caller, Location.GAP, 0);
        }
        return start.borrowed;
    }
}
