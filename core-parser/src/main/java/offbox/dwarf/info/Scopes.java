package offbox.dwarf.info;

import java.util.Arrays;
import offbox.dwarf.encoding.Abbreviation;
import offbox.dwarf.encoding.SectionReader;

/** Finds the entry around another. Entries do not name their parents, so this goes down from the root. */
final class Scopes {
    static final long NONE = -1;

    private static final int MAX_NESTING = 256;

    private Scopes() {}

    /** The offset of the entry's parent, or {@link #NONE} if that is the unit's root. */
    static long parentOf(Unit unit, long entryOffset) {
        long parent = unit.rootOffset;
        for (int depth = 0; depth < MAX_NESTING; depth++) {
            long[] bounds = childBounds(unit, parent);
            int found = AddressIndex.lastAtOrBefore(bounds, 0, bounds.length, entryOffset);
            boolean insideChild = found >= 0 && found % 2 == 0 && bounds[found] != entryOffset;
            if (!insideChild) {
                break;
            }
            parent = bounds[found];
        }
        return parent == unit.rootOffset ? NONE : parent;
    }

    /** The start and end of each child that has children itself. */
    private static long[] childBounds(Unit unit, long parent) {
        long[] known = unit.scopes.get(parent);
        if (known != null) {
            return known;
        }
        long[] bounds = new long[16];
        int count = 0;
        EntryReader in = new EntryReader(unit, parent, SectionReader.PASS);
        in.readNext();
        while (!in.atEnd()) {
            long start = in.position();
            Abbreviation child = in.next();
            if (child == null) {
                break;
            }
            in.skipTree(child);
            if (child.hasChildren) {
                bounds = count < bounds.length ? bounds : Arrays.copyOf(bounds, count * 2);
                bounds[count++] = start;
                bounds[count++] = in.position();
            }
        }
        bounds = Arrays.copyOf(bounds, count);
        unit.scopes.put(parent, bounds);
        return bounds;
    }
}
