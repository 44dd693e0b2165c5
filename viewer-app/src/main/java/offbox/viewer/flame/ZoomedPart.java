package offbox.viewer.flame;

/** The part of the zoomed node that fills the width, with 0 and 1 as the node's edges. */
record ZoomedPart(double from, double to) {
    static final ZoomedPart WHOLE = new ZoomedPart(0, 1);

    private static final double NARROWEST = 1e-7;

    /** Closer by a factor, keeping in place what is at {@code anchor}, a share of the width. */
    ZoomedPart zoomed(double factor, double anchor) {
        double width = Math.max(NARROWEST, Math.min(1, (to - from) / factor));
        return at(from + anchor * (to - from) - anchor * width, width);
    }

    /** Moved right by a share of the width. */
    ZoomedPart panned(double share) {
        return at(from + share * (to - from), to - from);
    }

    private static ZoomedPart at(double from, double width) {
        double start = Math.max(0, Math.min(1 - width, from));
        return new ZoomedPart(start, start + width);
    }
}
