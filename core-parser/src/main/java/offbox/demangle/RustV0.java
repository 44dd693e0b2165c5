package offbox.demangle;

import org.jspecify.annotations.Nullable;

/** Reads Rust's v0 symbols, printing as it goes. A back reference is followed by reading that place again. */
final class RustV0 {
    private static final int START = "_R".length();

    /** By letter, from a to z. */
    private static final String[] BASIC_TYPES =
            "i8,bool,char,f64,str,f32,,u8,isize,usize,,i32,u32,i128,u128,_,,,i16,u16,(),...,,i64,u64,!".split(",", -1);

    private enum Item {
        VALUE_PATH,
        TYPE_PATH,
        TYPE,
        CONSTANT
    }

    private final MangledText in;
    private final boolean brief;
    private final StringBuilder out = new StringBuilder(128);
    private final Limits limits = new Limits();
    private long boundLifetimes;

    /** Within a part that is not shown, back references need not be followed. */
    private boolean hidden;

    private RustV0(String symbol, boolean brief) {
        this.in = new MangledText(symbol, START);
        this.brief = brief;
    }

    static Demangled demangle(String symbol) {
        String brief = new RustV0(symbol, true).symbol();
        try {
            return new Demangled(new RustV0(symbol, false).symbol(), brief);
        } catch (Unreadable e) {
            return new Demangled(symbol, brief);
        }
    }

    private String symbol() {
        read(Item.VALUE_PATH);
        if (MangledText.isUpper(in.peek())) {
            skipPath(); // the crate that instantiated it
        }
        if (!in.atEnd() && in.peek() != '.' && in.peek() != '$') {
            throw new Unreadable();
        }
        return out.toString();
    }

    private void read(Item item) {
        limits.enter();
        Limits.checkLength(out);
        int start = in.position();
        if (in.take('B')) {
            long target = base62();
            if (target < 0 || target >= start - START) {
                throw new Unreadable();
            }
            int resume = in.position();
            if (!hidden) {
                in.seek(START + (int) target);
                read(item);
                in.seek(resume);
            }
        } else {
            switch (item) {
                case VALUE_PATH, TYPE_PATH -> path(item);
                case TYPE -> type();
                case CONSTANT -> constant();
            }
        }
        limits.leave();
    }

    private void path(Item item) {
        char tag = in.next();
        switch (tag) {
            case 'C' -> {
                optionalNumber('s');
                out.append(identifier());
            }
            case 'N' -> nestedPath(item);
            case 'M', 'X', 'Y' -> implementation(tag);
            case 'I' -> {
                read(item);
                arguments(item == Item.VALUE_PATH ? "::<" : "<");
            }
            default -> throw new Unreadable();
        }
    }

    private void nestedPath(Item item) {
        char namespace = in.next();
        read(item);
        long disambiguator = optionalNumber('s');
        String name = identifier();
        if (MangledText.isUpper(namespace)) {
            out.append("::{")
                    .append(namespace == 'C' ? "closure" : namespace == 'S' ? "shim" : String.valueOf(namespace));
            out.append(name.isEmpty() ? "" : ":").append(name);
            out.append('#').append(disambiguator).append('}');
        } else if (!name.isEmpty()) {
            out.append("::").append(name);
        }
    }

    private void implementation(char tag) {
        if (tag != 'Y') {
            optionalNumber('s');
            skipPath(); // where the impl block stands
        }
        out.append('<');
        read(Item.TYPE);
        if (tag != 'M') {
            out.append(" as ");
            read(Item.TYPE_PATH);
        }
        out.append('>');
    }

    private void skipPath() {
        int length = out.length();
        boolean outer = hidden;
        hidden = true;
        read(Item.TYPE_PATH);
        hidden = outer;
        out.setLength(length);
    }

    private void arguments(String opening) {
        int length = out.length();
        boolean outer = hidden;
        hidden |= brief;
        out.append(opening);
        for (int i = 0; !in.take('E'); i++) {
            out.append(i == 0 ? "" : ", ");
            if (in.take('L')) {
                lifetime(base62());
            } else {
                read(in.take('K') ? Item.CONSTANT : Item.TYPE);
            }
        }
        out.append('>');
        hidden = outer;
        out.setLength(brief ? length : out.length());
    }

    private void type() {
        char tag = in.next();
        String basic = basicType(tag);
        if (basic != null) {
            out.append(basic);
            return;
        }
        switch (tag) {
            case 'R', 'Q' -> reference(tag == 'Q');
            case 'P', 'O' -> {
                out.append(tag == 'P' ? "*const " : "*mut ");
                read(Item.TYPE);
            }
            case 'A', 'S' -> {
                out.append('[');
                read(Item.TYPE);
                if (tag == 'A') {
                    out.append("; ");
                    read(Item.CONSTANT);
                }
                out.append(']');
            }
            case 'T' -> {
                out.append('(');
                int count = list(Item.TYPE);
                out.append(count == 1 ? ",)" : ")");
            }
            case 'F' -> functionType();
            case 'D' -> traitObject();
            default -> {
                in.seek(in.position() - 1);
                path(Item.TYPE_PATH);
            }
        }
    }

    private int list(Item item) {
        int count = 0;
        while (!in.take('E')) {
            out.append(count++ == 0 ? "" : ", ");
            read(item);
        }
        return count;
    }

    private void reference(boolean mutable) {
        out.append('&');
        long lifetime = in.take('L') ? base62() : 0;
        if (lifetime != 0) {
            lifetime(lifetime);
            out.append(' ');
        }
        out.append(mutable ? "mut " : "");
        read(Item.TYPE);
    }

    private void functionType() {
        long outer = bindLifetimes();
        out.append(in.take('U') ? "unsafe " : "");
        if (in.take('K')) {
            out.append("extern \"")
                    .append(in.take('C') ? "C" : identifier().replace('_', '-'))
                    .append("\" ");
        }
        out.append("fn(");
        list(Item.TYPE);
        out.append(')');
        if (!in.take('u')) {
            out.append(" -> ");
            read(Item.TYPE);
        }
        boundLifetimes = outer;
    }

    private void traitObject() {
        out.append("dyn ");
        long outer = bindLifetimes();
        for (int i = 0; !in.take('E'); i++) {
            out.append(i == 0 ? "" : " + ");
            read(Item.TYPE_PATH);
            while (in.take('p')) {
                associatedType();
            }
        }
        boundLifetimes = outer;
        in.expect('L');
        long lifetime = base62();
        if (lifetime != 0) {
            out.append(" + ");
            lifetime(lifetime);
        }
    }

    /** It joins the trait's arguments, as in {@code Fn<(), Output = u8>}. */
    private void associatedType() {
        int length = out.length();
        if (!brief && out.charAt(length - 1) == '>') {
            out.replace(length - 1, length, ", ");
        } else {
            out.append('<');
        }
        out.append(identifier()).append(" = ");
        read(Item.TYPE);
        out.append('>');
        out.setLength(brief ? length : out.length());
    }

    /** Returns how many were bound before. */
    private long bindLifetimes() {
        long outer = boundLifetimes;
        long count = optionalNumber('G');
        for (long i = 0; i < count; i++) {
            limits.step();
            out.append(i == 0 ? "for<" : ", ");
            boundLifetimes++;
            lifetime(1);
        }
        out.append(count > 0 ? "> " : "");
        return outer;
    }

    private void lifetime(long index) {
        long depth = boundLifetimes - index;
        if (index == 0) {
            out.append("'_");
        } else if (depth >= 0 && depth < 26) {
            out.append('\'').append((char) ('a' + depth));
        } else {
            out.append("'_").append(depth);
        }
    }

    private void constant() {
        char tag = in.next();
        if (basicType(tag) == null) {
            throw new Unreadable();
        }
        if (tag == 'p') {
            out.append('_');
            return;
        }
        out.append(in.take('n') ? "-" : "");
        String hex = in.until('_');
        long value = 0;
        for (int i = 0; i < hex.length(); i++) {
            value = (value << 4) | Character.digit(hex.charAt(i), 16);
        }
        if (tag == 'b') {
            out.append(value != 0);
        } else if (tag == 'c') {
            boolean plain = value > ' ' && value < '~';
            out.append(plain ? "'" : "'\\u{").append(plain ? String.valueOf((char) value) : hex.concat("}"));
            out.append('\'');
        } else {
            out.append(hex.length() > 16 ? "0x".concat(hex) : Long.toUnsignedString(value));
        }
    }

    private String identifier() {
        boolean encoded = in.take('u');
        int length = in.take('0') ? 0 : in.decimal();
        in.take('_');
        String text = in.text(length);
        return encoded ? Punycode.decode(text) : text;
    }

    private long optionalNumber(char tag) {
        return in.take(tag) ? base62() + 1 : 0;
    }

    /** "_" is 0, "0_" is 1, and so on. */
    private long base62() {
        if (in.take('_')) {
            return 0;
        }
        long value = 0;
        for (char c = in.next(); c != '_'; c = in.next()) {
            if (!MangledText.isDigit(c) && !MangledText.isLower(c) && !MangledText.isUpper(c)) {
                throw new Unreadable();
            }
            value = value * 62 + Character.digit(c, 36) + (MangledText.isUpper(c) ? 26 : 0);
        }
        return value + 1;
    }

    private static @Nullable String basicType(char tag) {
        return MangledText.isLower(tag) && !BASIC_TYPES[tag - 'a'].isEmpty() ? BASIC_TYPES[tag - 'a'] : null;
    }
}
