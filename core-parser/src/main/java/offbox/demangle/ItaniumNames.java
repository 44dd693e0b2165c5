package offbox.demangle;

import java.util.ArrayList;
import java.util.List;
import offbox.demangle.Node.Kind;

/** Parses the names of the Itanium C++ ABI, and holds the state that types and expressions share with them. */
final class ItaniumNames {
    private static final Node STD = new Node(Kind.NAME, "std");

    final MangledText in;
    final Limits limits = new Limits();
    final List<Node> substitutions = new ArrayList<>();
    final ItaniumTypes types;
    final ItaniumExpressions expressions;

    /** The latest identifier outside template arguments: what a constructor would be called. */
    String className = "";

    /** The qualifiers of "this" in the name that was parsed last. */
    private String methodQualifiers = "";

    /** Whether the name that was parsed last is of a member that takes its object as the first parameter. */
    private boolean explicitObject;

    /** @param oldScopes read scopes within expressions as compilers wrote them before the ABI settled their form */
    ItaniumNames(MangledText in, boolean oldScopes) {
        this.in = in;
        this.types = new ItaniumTypes(this, in);
        this.expressions = new ItaniumExpressions(this, in, oldScopes);
    }

    /** A function with its type, a variable, or something that the compiler made. */
    Node encoding(boolean outermost) {
        limits.enter();
        Node encoding = in.peek() == 'T' || in.peek() == 'G' ? ItaniumSpecialNames.parse(this) : entity(outermost);
        limits.leave();
        return encoding;
    }

    Node name() {
        limits.enter();
        Node name;
        if (in.take('N')) {
            name = nestedName();
        } else if (in.take('Z')) {
            name = localName();
        } else {
            name = unscopedName();
            methodQualifiers = "";
        }
        limits.leave();
        return name;
    }

    /** Names joined by "::", up to an E. */
    Node prefix(boolean substitutable) {
        Node name = Node.NOTHING;
        while (true) {
            char next = in.peek();
            boolean first = name == Node.NOTHING;
            if (next == 'S' && first) {
                name = substitution();
                continue;
            }
            if (in.take('M')) {
                continue; // marks a lambda's scope as a variable's initializer
            }
            if (next == 'I' && !first) {
                name = types.withArguments(name);
            } else if (next == 'T' && first) {
                name = types.templateParameter();
            } else if (first && (in.take('D', 'T') || in.take('D', 't'))) {
                name = types.declaredType();
            } else {
                // F marks a constrained friend, which the class defines but does not own.
                Node member = !first && in.take('F') ? Node.pattern("friend $0", unqualifiedName()) : unqualifiedName();
                name = first ? member : Node.of(Kind.QUALIFIED, name, member);
            }
            if (in.peek() == 'E') {
                return name;
            }
            if (substitutable) {
                substitutions.add(name);
            }
        }
    }

    Node unqualifiedName() {
        // Since C++20, the module that owns a name may stand before it.
        while (in.take('W')) {
            in.take('P');
            substitutions.add(sourceName());
        }
        char next = in.peek();
        Node name;
        if (MangledText.isDigit(next)) {
            name = sourceName();
        } else if (MangledText.isLower(next)) {
            in.take('o', 'n');
            name = operatorName();
        } else if (in.take('L')) {
            name = sourceName();
            skipDiscriminator();
        } else if (in.take('D', 'C')) {
            name = structuredBinding();
        } else if (next == 'C' || next == 'D') {
            name = structor();
        } else if (in.take('U', 't')) {
            name = Node.pattern("{unnamed type#$0}", Node.number(index() + 1));
            substitutions.add(name);
        } else if (in.take('U', 'l')) {
            name = lambda();
        } else {
            throw new Unreadable();
        }
        return withTags(name);
    }

    Node sourceName() {
        String identifier = in.text(in.decimal());
        boolean anonymous = identifier.startsWith("_GLOBAL_") && identifier.startsWith("N", 9);
        className = anonymous ? "(anonymous namespace)" : identifier;
        return new Node(Kind.NAME, className);
    }

    Node substitution() {
        in.expect('S');
        if (MangledText.isLower(in.peek())) {
            Node abbreviation = abbreviation(in.next());
            Node tagged = withTags(abbreviation);
            if (tagged != abbreviation) {
                substitutions.add(tagged);
            }
            return tagged;
        }
        int index = -1;
        for (char digit = in.next(); digit != '_'; digit = in.next()) {
            if ((!MangledText.isDigit(digit) && !MangledText.isUpper(digit)) || index >= substitutions.size()) {
                throw new Unreadable();
            }
            index = Math.max(index, 0) * 36 + Character.digit(digit, 36);
        }
        if (index + 1 >= substitutions.size()) {
            throw new Unreadable();
        }
        return substitutions.get(index + 1);
    }

    /** "_" is 0, "0_" is 1, and so on. */
    int index() {
        int index = in.peek() == '_' ? 0 : in.decimal() + 1;
        in.expect('_');
        return index;
    }

    private Node entity(boolean outermost) {
        Node name = name();
        Node qualifiers = Node.text(methodQualifiers);
        String firstParameter = explicitObject ? "this $0" : "$0";
        explicitObject = false;
        if (in.atEnd() || in.peek() == 'E' || in.peek() == '.') {
            return name;
        }
        Node result = hasResultType(name) ? types.type() : Node.NOTHING;
        boolean shown = outermost || name.kind != Kind.LOCAL;
        Node type = Node.of(
                Kind.FUNCTION,
                shown ? result : Node.NOTHING,
                Node.pattern(firstParameter, types.parameters()),
                qualifiers);
        return Node.of(Kind.ENCODING, name, type);
    }

    /** Only a function template's symbol holds its result, and not if it is a constructor or a conversion. */
    private static boolean hasResultType(Node name) {
        Node inner = name;
        while (inner.kind == Kind.LOCAL) {
            inner = inner.parts[1];
        }
        if (inner.kind != Kind.TEMPLATE) {
            return false;
        }
        inner = inner.parts[0];
        while (inner.kind == Kind.QUALIFIED || inner.kind == Kind.TAGGED) {
            inner = inner.parts[inner.parts.length - 1];
        }
        return inner.kind != Kind.STRUCTOR && inner.kind != Kind.CONVERSION;
    }

    private Node unscopedName() {
        boolean inStd = in.take('S', 't');
        boolean substituted = !inStd && in.peek() == 'S';
        Node name = substituted ? substitution() : unqualifiedName();
        name = inStd ? Node.of(Kind.QUALIFIED, STD, name) : name;
        if (in.peek() != 'I') {
            return name;
        }
        if (!substituted) {
            substitutions.add(name);
        }
        return types.withArguments(name);
    }

    private Node nestedName() {
        boolean takesObject = in.take('H');
        String qualifiers = types.qualifiers().concat(types.referenceQualifier());
        Node name = prefix(true);
        in.expect('E');
        methodQualifiers = qualifiers;
        explicitObject = takesObject;
        return name;
    }

    private Node localName() {
        Node function = encoding(false);
        in.expect('E');
        if (function.kind == Kind.ENCODING) {
            Node[] type = function.parts[1].parts;
            function =
                    Node.of(Kind.ENCODING, function.parts[0], Node.of(Kind.FUNCTION, Node.NOTHING, type[1], type[2]));
        }
        methodQualifiers = "";
        if (in.take('d')) {
            Node argument = Node.pattern("{default arg#$0}", Node.number(index() + 1));
            function = Node.of(Kind.QUALIFIED, function, argument);
        }
        Node entity = in.take('s') ? Node.text("string literal") : name();
        skipDiscriminator();
        return Node.of(Kind.LOCAL, function, entity);
    }

    private void skipDiscriminator() {
        if (in.take('_', '_')) {
            if (in.decimal() >= 10) {
                in.expect('_');
            }
        } else if (in.take('_') && MangledText.isDigit(in.peek())) {
            in.decimal();
        }
    }

    private Node operatorName() {
        if (in.take('c', 'v')) {
            return Node.of(Kind.CONVERSION, types.conversionTarget());
        }
        if (in.take('l', 'i')) {
            return Node.pattern("operator\"\" $0", sourceName());
        }
        if (in.peek() == 'v' && MangledText.isDigit(in.peek(1))) {
            in.text(2);
            return Node.pattern("operator $0", sourceName());
        }
        return Node.text(Operator.of(in.text(2)).functionName());
    }

    private Node structor() {
        boolean destructor = in.next() == 'D';
        boolean inherited = !destructor && in.take('I');
        char variant = in.next();
        if (variant < '0' || variant > '5' || className.isEmpty()) {
            throw new Unreadable();
        }
        if (inherited) {
            types.type();
        }
        return new Node(Kind.STRUCTOR, destructor ? "~".concat(className) : className);
    }

    private Node lambda() {
        while (types.atParameterDeclaration()) {
            types.skipParameterDeclaration();
        }
        if (in.take('Q')) {
            expressions.expression(); // a requires clause
        }
        Node parameters = types.parameters();
        in.expect('E');
        return new Node(Kind.LAMBDA, index() + 1, parameters);
    }

    private Node structuredBinding() {
        List<Node> variables = new ArrayList<>();
        while (!in.take('E')) {
            variables.add(sourceName());
        }
        return Node.pattern("[$0]", Node.of(Kind.LIST, variables));
    }

    private Node withTags(Node name) {
        Node tagged = name;
        while (in.take('B')) {
            tagged = new Node(Kind.TAGGED, in.text(in.decimal()), tagged);
        }
        return tagged;
    }

    private Node abbreviation(char code) {
        return switch (code) {
            case 't' -> STD;
            case 'a' -> standard("allocator", "", "std::allocator");
            case 'b' -> standard("basic_string", "", "std::basic_string");
            case 's' ->
                standard("basic_string", "<char, std::char_traits<char>, std::allocator<char> >", "std::string");
            case 'i' -> standard("basic_istream", "<char, std::char_traits<char> >", "std::istream");
            case 'o' -> standard("basic_ostream", "<char, std::char_traits<char> >", "std::ostream");
            case 'd' -> standard("basic_iostream", "<char, std::char_traits<char> >", "std::iostream");
            default -> throw new Unreadable();
        };
    }

    private Node standard(String template, String arguments, String usual) {
        className = template;
        String name = "std::".concat(template);
        boolean beforeStructor = in.peek() == 'C' || in.peek() == 'D';
        return new Node(Kind.ABBREVIATION, name.concat(arguments), Node.text(beforeStructor ? name : usual));
    }
}
