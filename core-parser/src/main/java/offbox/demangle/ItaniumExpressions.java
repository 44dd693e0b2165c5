package offbox.demangle;

import java.util.ArrayList;
import java.util.List;
import offbox.demangle.Node.Kind;

/** Parses the expressions that template arguments and decltype hold. */
final class ItaniumExpressions {
    private final ItaniumNames names;
    private final MangledText in;
    private final boolean oldScopes;

    ItaniumExpressions(ItaniumNames names, MangledText in, boolean oldScopes) {
        this.names = names;
        this.in = in;
        this.oldScopes = oldScopes;
    }

    Node expression() {
        names.limits.enter();
        Node expression;
        if (in.take('L')) {
            expression = literal();
        } else if (in.peek() == 'T') {
            expression = names.types.templateParameter();
        } else if (MangledText.isDigit(in.peek()) || (in.peek() == 'o' && in.peek(1) == 'n')) {
            expression = withOptionalArguments(names.unqualifiedName());
        } else if (in.take('u')) {
            expression = Node.pattern("$0($1)", names.sourceName(), names.types.arguments(Kind.LIST));
        } else {
            expression = operation(in.text(2));
        }
        names.limits.leave();
        return expression;
    }

    private Node operation(String code) {
        return switch (code) {
            case "sr" -> scopedName();
            case "gs" -> Node.pattern("::$0", expression());
            case "dn" -> Node.pattern("~$0", names.types.type());
            case "fp" -> functionParameter();
            case "fl" -> Node.pattern("(...$0@1)", foldedOperator(), expression());
            case "fr" -> Node.pattern("(@1$0...)", foldedOperator(), expression());
            case "fL", "fR" ->
                MangledText.isDigit(in.peek())
                        ? outerFunctionParameter()
                        : Node.pattern("(@1$0...$0@2)", foldedOperator(), expression(), expression());
            case "sp" -> Node.of(Kind.EXPANSION, expression());
            case "sZ" -> Node.of(Kind.PACK_SIZE, expression());
            case "sP" -> Node.pattern("sizeof...($0)", names.types.arguments(Kind.LIST));
            case "st" -> Node.pattern("sizeof ($0)", names.types.type());
            case "at" -> Node.pattern("alignof ($0)", names.types.type());
            case "ti" -> Node.pattern("typeid ($0)", names.types.type());
            case "te" -> Node.pattern("typeid ($0)", expression());
            case "nx" -> Node.pattern("noexcept ($0)", expression());
            case "tr" -> Node.text("throw");
            case "rq", "rQ" -> requirements(code.equals("rQ"));
            case "sy" -> Node.pattern("@0...[$1]", expression(), expression());
            case "so" -> subobject();
            case "il" -> new Node(Kind.PRIMARY, "{$0}", list('E'));
            case "tl" -> new Node(Kind.PRIMARY, "$0{$1}", names.types.type(), list('E'));
            case "di" -> Node.pattern(".$0=@1", names.sourceName(), expression());
            case "dx" -> Node.pattern("[$0]=@1", expression(), expression());
            case "cv" -> Node.pattern("($0)@1", names.types.type(), in.take('_') ? list('E') : expression());
            case "sc" -> cast("static_cast<$0>($1)");
            case "dc" -> cast("dynamic_cast<$0>($1)");
            case "cc" -> cast("const_cast<$0>($1)");
            case "rc" -> cast("reinterpret_cast<$0>($1)");
            case "cl" -> call();
            case "ad" -> address();
            case "nw", "na" -> allocation();
            case "ix" -> Node.pattern("@0[$1]", expression(), expression());
            case "gt" -> Node.pattern("(@0>@1)", expression(), expression());
            case "qu" -> Node.pattern("@0?@1 : @2", expression(), expression(), expression());
            case "pp", "mm" ->
                Node.pattern(
                        in.take('_') ? "$0@1" : "@1$0",
                        Node.text(Operator.of(code).symbol()),
                        expression());
            default -> plainOperation(Operator.of(code));
        };
    }

    private Node plainOperation(Operator operator) {
        Node symbol = Node.text(operator.symbol());
        return operator.operands() == 1
                ? Node.pattern("$0@1", symbol, expression())
                : Node.pattern("@1$0@2", symbol, expression(), expression());
    }

    private Node foldedOperator() {
        return Node.text(Operator.of(in.text(2)).symbol());
    }

    private Node cast(String pattern) {
        return Node.pattern(pattern, names.types.type(), expression());
    }

    private Node call() {
        Node callee = expression();
        return Node.pattern("@0($1)", callee.kind == Kind.ENCODING ? callee.parts[0] : callee, list('E'));
    }

    /** A requires-expression. What it requires is read past, as a reader needs none of it. */
    private Node requirements(boolean hasParameters) {
        while (hasParameters && !in.take('_')) {
            names.types.type();
        }
        while (!in.take('E')) {
            switch (in.next()) {
                case 'T' -> names.types.type();
                case 'Q' -> expression();
                case 'X' -> {
                    expression();
                    in.take('N');
                    if (in.take('R')) {
                        names.name();
                    }
                }
                default -> throw new Unreadable();
            }
        }
        return new Node(Kind.PRIMARY, "requires {...}");
    }

    /** A part of an object as a template argument: its type, the object, and the way to it. */
    private Node subobject() {
        Node type = names.types.type();
        Node object = expression();
        in.until('E');
        return Node.pattern("@0.<$1>", object, type);
    }

    /** The address of a member function is shown without its parameters, unless it has qualifiers. */
    private Node address() {
        Node operand = expression();
        boolean member = operand.kind == Kind.ENCODING
                && operand.parts[0].kind == Kind.QUALIFIED
                && operand.parts[1].parts[2].text.isEmpty();
        return Node.pattern("&@0", member ? operand.parts[0] : operand);
    }

    private Node allocation() {
        Node placement = list('_');
        Node type = names.types.type();
        Node initializer = Node.NOTHING;
        if (in.take('p', 'i')) {
            initializer = Node.pattern("($0)", list('E'));
        } else if (!in.take('E')) {
            initializer = expression();
        }
        return Node.pattern(placement.parts.length == 0 ? "new $1$2" : "new ($0) $1$2", placement, type, initializer);
    }

    private Node list(char terminator) {
        List<Node> elements = new ArrayList<>();
        while (!in.take(terminator)) {
            elements.add(expression());
        }
        return Node.of(Kind.LIST, elements);
    }

    private Node outerFunctionParameter() {
        in.decimal();
        in.expect('p');
        return functionParameter();
    }

    private Node functionParameter() {
        if (in.take('T')) {
            return new Node(Kind.NAME, "this");
        }
        names.types.qualifiers();
        return new Node(Kind.PRIMARY, "{parm#$0}", Node.number(names.index() + 1));
    }

    private Node scopedName() {
        Node scope;
        if (!oldScopes && MangledText.isDigit(in.peek())) {
            scope = names.prefix(false);
            in.expect('E');
        } else {
            scope = names.types.type();
        }
        Node member = in.take('d', 'n') ? Node.pattern("~$0", names.types.type()) : names.unqualifiedName();
        return withOptionalArguments(Node.of(Kind.QUALIFIED, scope, member));
    }

    private Node withOptionalArguments(Node name) {
        return in.peek() == 'I' ? names.types.withArguments(name) : name;
    }

    private Node literal() {
        if (in.take('_', 'Z') || in.take('Z')) {
            Node entity = names.encoding(false);
            in.expect('E');
            return entity;
        }
        char code = in.peek();
        Node type = names.types.type();
        String digits = in.take('n') ? "-".concat(in.until('E')) : in.until('E');
        if (digits.isEmpty()) {
            return type;
        }
        if (code == 'b' && (digits.equals("0") || digits.equals("1"))) {
            return Node.text(digits.equals("1") ? "true" : "false");
        }
        String pattern = switch (code) {
            case 'i' -> "$1";
            case 'j' -> "$1u";
            case 'l' -> "$1l";
            case 'm' -> "$1ul";
            case 'x' -> "$1ll";
            case 'y' -> "$1ull";
            case 'd', 'e', 'f', 'g' -> "($0)[$1]";
            default -> "($0)$1";
        };
        return Node.pattern(pattern, type, Node.text(digits));
    }
}
