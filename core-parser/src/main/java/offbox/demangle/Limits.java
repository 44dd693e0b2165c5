package offbox.demangle;

/** Bounds one pass over a symbol. Back references let a short symbol nest without end or double at every step. */
final class Limits {
    static final int MAX_DEPTH = 400;
    static final int MAX_LENGTH = 1 << 18;

    private static final int MAX_STEPS = 1 << 20;

    private int depth;
    private int steps;

    void enter() {
        step();
        if (++depth > MAX_DEPTH) {
            throw new Unreadable();
        }
    }

    void leave() {
        depth--;
    }

    void step() {
        if (++steps > MAX_STEPS) {
            throw new Unreadable();
        }
    }

    static void checkLength(StringBuilder text) {
        if (text.length() > MAX_LENGTH) {
            throw new Unreadable();
        }
    }
}
