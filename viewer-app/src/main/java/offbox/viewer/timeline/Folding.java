package offbox.viewer.timeline;

import java.util.HashSet;
import java.util.Set;

/**
 * Which tracks hide those under them.
 *
 * @param exceptions the tracks that the user has turned the other way
 */
record Folding(boolean groups, boolean processes, Set<Track.Key> exceptions) {
    static final Folding AT_FIRST = new Folding(true, false, Set.of());

    static Folding all(boolean folded) {
        return new Folding(folded, folded, Set.of());
    }

    boolean folds(Track.Key key) {
        return (key.kind() == Track.Kind.GROUP ? groups : processes) != exceptions.contains(key);
    }

    Folding toggled(Track.Key key) {
        Set<Track.Key> changed = new HashSet<>(exceptions);
        if (!changed.remove(key)) {
            changed.add(key);
        }
        return new Folding(groups, processes, Set.copyOf(changed));
    }
}
