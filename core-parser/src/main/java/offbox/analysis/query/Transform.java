package offbox.analysis.query;

/**
 * A rewriting of every stack.
 *
 * @param target a function; for {@link Kind#COLLAPSE_BINARY} its name is a binary's recorded path or file name
 */
public record Transform(Kind kind, FunctionRef target) {
    public enum Kind {
        /** Keeps the stacks through a function, from its outermost call on. */
        FOCUS("--focus-function", "focus"),
        /** Drops the stacks through a function. */
        DROP("--drop-function", "drop"),
        /** Takes a function's frames out; its cost and its callees go to its caller. */
        MERGE("--merge-function", "merge"),
        /** Folds a function's inner calls, direct or not, into its outermost one. */
        COLLAPSE_RECURSION("--collapse-recursion", "collapse recursion"),
        /** Makes one frame of each run of a binary's frames. */
        COLLAPSE_BINARY("--collapse-binary", "collapse");

        private final String flag;
        private final String verb;

        Kind(String flag, String verb) {
            this.flag = flag;
            this.verb = verb;
        }

        public String flag() {
            return flag;
        }

        /** For a label: "collapse recursion". */
        public String verb() {
            return verb;
        }
    }

    public static Transform focus(FunctionRef function) {
        return new Transform(Kind.FOCUS, function);
    }

    public static Transform drop(FunctionRef function) {
        return new Transform(Kind.DROP, function);
    }

    public static Transform merge(FunctionRef function) {
        return new Transform(Kind.MERGE, function);
    }

    public static Transform collapseRecursion(FunctionRef function) {
        return new Transform(Kind.COLLAPSE_RECURSION, function);
    }

    public static Transform collapseBinary(String binary) {
        return new Transform(Kind.COLLAPSE_BINARY, new FunctionRef(binary, null));
    }

    /** Reads the value of {@link Kind#flag()}. */
    public static Transform parse(Kind kind, String value) {
        return kind == Kind.COLLAPSE_BINARY ? collapseBinary(value) : new Transform(kind, FunctionRef.parse(value));
    }
}
