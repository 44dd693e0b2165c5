package offbox.demangle;

import offbox.demangle.Node.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The arguments that template parameters stand for while a function is printed. They cannot be put in while parsing: a
 * conversion operator uses them before they come, and a substitution can carry a parameter into another function.
 */
record TemplateScope(Node arguments, @Nullable TemplateScope outer) {
    static final TemplateScope NONE = new TemplateScope(Node.of(Kind.LIST), null);

    /** The scope within the function of that name. */
    TemplateScope enter(Node name) {
        Node inner = name;
        while (inner.kind == Kind.LOCAL) {
            inner = inner.parts[1];
        }
        return inner.kind == Kind.TEMPLATE ? new TemplateScope(inner.parts[1], this) : this;
    }

    /** The scope in which the arguments themselves were written. */
    TemplateScope leave() {
        return outer == null ? NONE : outer;
    }

    /** The argument, or if that is a pack, its element of that index. */
    Node argument(Node parameter, int packIndex) {
        Node argument = element(arguments, parameter.number);
        return argument.kind == Kind.PACK ? element(argument, packIndex) : argument;
    }

    /** The first pack that a pattern refers to. */
    @Nullable
    Node findPack(Node pattern, Limits limits) {
        if (pattern.kind == Kind.TEMPLATE_PARAMETER) {
            boolean isPack =
                    pattern.number < arguments.parts.length && arguments.parts[pattern.number].kind == Kind.PACK;
            return isPack ? arguments.parts[pattern.number] : null;
        }
        if (pattern.kind == Kind.EXPANSION || pattern.kind == Kind.LAMBDA) {
            return null;
        }
        limits.enter();
        Node pack = null;
        for (int i = 0; i < pattern.parts.length && pack == null; i++) {
            pack = findPack(pattern.parts[i], limits);
        }
        limits.leave();
        return pack;
    }

    private static Node element(Node list, int index) {
        if (index >= list.parts.length) {
            throw new Unreadable();
        }
        return list.parts[index];
    }
}
