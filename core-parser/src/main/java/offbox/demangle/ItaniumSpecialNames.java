package offbox.demangle;

/** Parses the names of what the compiler makes by itself: tables, thunks and guards. */
final class ItaniumSpecialNames {
    private ItaniumSpecialNames() {}

    static Node parse(ItaniumNames names) {
        MangledText in = names.in;
        return switch (in.text(2)) {
            case "TV" -> Node.pattern("vtable for $0", names.types.type());
            case "TT" -> Node.pattern("VTT for $0", names.types.type());
            case "TI" -> Node.pattern("typeinfo for $0", names.types.type());
            case "TS" -> Node.pattern("typeinfo name for $0", names.types.type());
            case "TH" -> Node.pattern("TLS init function for $0", names.name());
            case "TW" -> Node.pattern("TLS wrapper function for $0", names.name());
            case "TA" -> Node.pattern("template parameter object for $0", names.types.argument());
            case "Th" -> {
                skipAdjustment(in, 'h');
                yield Node.pattern("non-virtual thunk to $0", names.encoding(false));
            }
            case "Tv" -> {
                skipAdjustment(in, 'v');
                yield Node.pattern("virtual thunk to $0", names.encoding(false));
            }
            case "Tc" -> {
                skipAdjustment(in, in.next());
                skipAdjustment(in, in.next());
                yield Node.pattern("covariant return thunk to $0", names.encoding(false));
            }
            case "TC" -> {
                Node derived = names.types.type();
                in.until('_');
                yield Node.pattern("construction vtable for $0-in-$1", names.types.type(), derived);
            }
            case "GV" -> Node.pattern("guard variable for $0", names.name());
            case "GA" -> Node.pattern("hidden alias for $0", names.encoding(false));
            case "GR" -> {
                Node variable = names.name();
                yield Node.pattern(
                        "reference temporary #$0 for $1", Node.number(in.atEnd() ? 0 : names.index()), variable);
            }
            case "GT" ->
                Node.pattern(
                        in.next() == 'n' ? "non-transaction clone for $0" : "transaction clone for $0",
                        names.encoding(false));
            default -> throw new Unreadable();
        };
    }

    /** How a thunk moves "this": by one offset, or for a virtual base by two. */
    private static void skipAdjustment(MangledText in, char kind) {
        for (int offsets = kind == 'v' ? 2 : 1; offsets > 0; offsets--) {
            in.take('n');
            in.decimal();
            in.expect('_');
        }
    }
}
