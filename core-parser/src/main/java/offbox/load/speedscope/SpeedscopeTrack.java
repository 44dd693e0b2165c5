package offbox.load.speedscope;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import offbox.profile.StackTable;

/** One entry of "profiles", sampled or evented, as the sum of each stack. Its fields may come in any order. */
final class SpeedscopeTrack {
    private static final int NONE = StackTable.NONE;

    /** By node of the tree, in the track's unit. */
    final Int2DoubleLinkedOpenHashMap sums = new Int2DoubleLinkedOpenHashMap();

    String name = "";
    String unit = "none";

    private final JsonWalk json;
    private final IndexTree tree;

    /** Whichever of the two lists comes first is held until the other is read. */
    private final IntArrayList stacks = new IntArrayList();

    private final DoubleArrayList weights = new DoubleArrayList();
    private int stackCount = NONE;
    private int weightCount = NONE;
    private int open = NONE;
    private double now;

    SpeedscopeTrack(JsonWalk json, IndexTree tree) throws IOException {
        this.json = json;
        this.tree = tree;
        double end = Double.NEGATIVE_INFINITY;
        json.expectObject();
        for (String field = json.nextField(); field != null; field = json.nextField()) {
            switch (field) {
                case "name" -> name = json.text();
                case "unit" -> unit = json.text();
                case "endValue" -> end = json.number();
                case "samples" -> readSamples();
                case "weights" -> readWeights();
                case "events" -> readEvents();
                default -> json.skip();
            }
        }
        json.expect(stackCount == weightCount, "as many weights as samples");
        if (open != NONE && end > now) {
            sums.addTo(open, end - now);
        }
        stacks.clear();
        stacks.trim();
        weights.clear();
        weights.trim();
    }

    /** Whether it ends with frames that were opened and never closed. They count up to its end. */
    boolean endsOpen() {
        return open != NONE;
    }

    private void readSamples() throws IOException {
        json.expectArray();
        for (stackCount = 0; json.nextElement(); stackCount++) {
            json.expectArray();
            int node = NONE;
            while (json.nextElement()) {
                node = tree.child(node, json.index());
            }
            if (stackCount < weights.size()) {
                sums.addTo(node, weights.getDouble(stackCount));
            } else {
                stacks.add(node);
            }
        }
    }

    private void readWeights() throws IOException {
        json.expectArray();
        for (weightCount = 0; json.nextElement(); weightCount++) {
            double weight = json.number();
            json.expect(weight >= 0, "a weight that is not negative");
            if (weightCount < stacks.size()) {
                sums.addTo(stacks.getInt(weightCount), weight);
            } else {
                weights.add(weight);
            }
        }
    }

    private void readEvents() throws IOException {
        json.expectArray();
        while (json.nextElement()) {
            json.expectObject();
            String type = "";
            int frame = NONE;
            double at = Double.NaN;
            for (String field = json.nextField(); field != null; field = json.nextField()) {
                switch (field) {
                    case "type" -> type = json.text();
                    case "frame" -> frame = json.index();
                    case "at" -> at = json.number();
                    default -> json.skip();
                }
            }
            json.expect(
                    frame != NONE && !Double.isNaN(at) && (open == NONE || at >= now), "events in the order of time");
            if (open != NONE) {
                sums.addTo(open, at - now);
            }
            now = at;
            if (type.equals("O")) {
                open = tree.child(open, frame);
            } else {
                json.expect(
                        type.equals("C") && open != NONE && tree.frames.getInt(open) == frame,
                        "the innermost open frame to be closed");
                open = tree.parents.getInt(open);
            }
        }
    }
}
