package offbox.unwind.tree;

/** A frame of a raw stack, packed in an int: a site's id, and how sure we are of it. */
public final class Location {
    private static final int INFERRED = 1;
    private static final int VAGUE = 2;
    private static final int FLAG_BITS = 2;

    public static final int GAP = 0;
    public static final int INCOMPLETE = 1 << FLAG_BITS;

    /** The sites with lower ids stand behind the markers above. */
    public static final int MARKER_SITES = 2;

    private Location() {}

    public static int of(int site) {
        return site << FLAG_BITS;
    }

    public static int inferred(int location) {
        return location | INFERRED;
    }

    public static int vague(int location) {
        return location | VAGUE;
    }

    public static int site(int location) {
        return location >>> FLAG_BITS;
    }

    public static boolean isMarker(int location) {
        return site(location) < MARKER_SITES;
    }

    public static boolean isInferred(int location) {
        return (location & INFERRED) != 0;
    }

    /** The function is known, but not the place in it. */
    public static boolean isVague(int location) {
        return (location & VAGUE) != 0;
    }

    /** All locations of the first {@code siteCount} sites are below this. */
    public static int limit(int siteCount) {
        return siteCount << FLAG_BITS;
    }
}
