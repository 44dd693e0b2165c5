package offbox.demangle;

import java.util.ArrayList;
import java.util.List;
import offbox.demangle.Node.Kind;
import org.jspecify.annotations.Nullable;

/** Parses the types and template arguments of the Itanium C++ ABI. */
final class ItaniumTypes {
    private final ItaniumNames names;
    private final MangledText in;

    /** In "operator T&lt;int&gt;" the arguments are the operator's, not those of T. */
    private boolean inConversion;

    ItaniumTypes(ItaniumNames names, MangledText in) {
        this.names = names;
        this.in = in;
    }

    Node type() {
        String builtIn = in.peek() == 'D' ? extendedBuiltIn(in.peek(1)) : builtIn(in.peek());
        if (builtIn != null) {
            in.seek(in.position() + (in.peek() == 'D' ? 2 : 1));
            return Node.text(builtIn);
        }
        if (in.take('D', 'F')) {
            return sizedFloat();
        }
        names.limits.enter();
        boolean substituted = in.peek() == 'S' && in.peek(1) != 't';
        Node type = substituted ? names.substitution() : compoundType();
        if (!substituted || in.peek() == 'I') {
            type = substituted ? withArguments(type) : type;
            names.substitutions.add(type);
        }
        names.limits.leave();
        return type;
    }

    Node conversionTarget() {
        boolean outer = inConversion;
        inConversion = true;
        Node type = type();
        inConversion = outer;
        return type;
    }

    Node parameters() {
        List<Node> types = new ArrayList<>();
        do {
            types.add(type());
        } while (!atEndOfParameters());
        boolean none = types.size() == 1 && types.get(0).text.equals("void");
        return none ? Node.of(Kind.LIST) : Node.of(Kind.LIST, types);
    }

    Node withArguments(Node template) {
        in.expect('I');
        String className = names.className;
        boolean outer = inConversion;
        inConversion = false;
        Node arguments = arguments(Kind.LIST);
        inConversion = outer;
        names.className = className;
        return Node.of(Kind.TEMPLATE, template, arguments);
    }

    /** Template arguments up to an E. */
    Node arguments(Kind kind) {
        names.limits.enter();
        List<Node> arguments = new ArrayList<>();
        while (!in.take('E')) {
            if (in.take('Q')) {
                names.expressions.expression(); // a requires clause
            } else if (atParameterDeclaration()) {
                skipParameterDeclaration();
            } else {
                arguments.add(argument());
            }
        }
        names.limits.leave();
        return Node.of(kind, arguments);
    }

    Node argument() {
        if (in.take('X')) {
            Node value = names.expressions.expression();
            in.expect('E');
            return value;
        }
        if (in.take('J') || in.take('I')) {
            return arguments(Kind.PACK);
        }
        return in.peek() == 'L' ? names.expressions.expression() : type();
    }

    Node templateParameter() {
        in.expect('T');
        if (in.take('L')) {
            // A parameter of an inner template, as in a constraint or a generic lambda; no argument is known for it.
            names.index();
            names.index();
            return Node.text("auto");
        }
        return new Node(Kind.TEMPLATE_PARAMETER, names.index());
    }

    /** What follows DT or Dt. */
    Node declaredType() {
        Node type = Node.pattern("decltype ($0)", names.expressions.expression());
        in.expect('E');
        return type;
    }

    String qualifiers() {
        String restrict = in.take('r') ? " restrict" : "";
        String rest = in.take('V') ? " volatile".concat(restrict) : restrict;
        return in.take('K') ? " const".concat(rest) : rest;
    }

    String referenceQualifier() {
        if (in.take('R')) {
            return " &";
        }
        return in.take('O') ? " &&" : "";
    }

    /** Since C++20 some template parameters are declared in the symbol. They add nothing that a reader needs. */
    boolean atParameterDeclaration() {
        return in.peek() == 'T' && "ykntp".indexOf(in.peek(1)) >= 0;
    }

    void skipParameterDeclaration() {
        names.limits.enter();
        switch (in.text(2)) {
            case "Ty" -> {}
            case "Tk" -> names.name();
            case "Tn" -> type();
            case "Tt" -> arguments(Kind.LIST);
            case "Tp" -> skipParameterDeclaration();
            default -> throw new Unreadable();
        }
        names.limits.leave();
    }

    private boolean atEndOfParameters() {
        if (in.take('Q')) {
            names.expressions.expression(); // a requires clause
        }
        char next = in.peek();
        return next == MangledText.END
                || next == 'E'
                || next == '.'
                || ((next == 'R' || next == 'O') && in.peek(1) == 'E');
    }

    private Node compoundType() {
        char code = in.peek();
        if (code == 'r' || code == 'V' || code == 'K' || atFunctionType()) {
            return qualifiedType();
        }
        if (code == 'T') {
            return parameterType();
        }
        if (code == 'N' || code == 'Z' || code == 'S' || code == 'L' || MangledText.isDigit(code)) {
            return names.name();
        }
        return switch (in.next()) {
            case 'P' -> Node.of(Kind.POINTER, type());
            case 'R' -> new Node(Kind.REFERENCE, "&", type());
            case 'O' -> new Node(Kind.REFERENCE, "&&", type());
            case 'C' -> Node.pattern("$0 _Complex", type());
            case 'G' -> Node.pattern("$0 _Imaginary", type());
            case 'u' -> vendorName();
            case 'U' -> Node.pattern("$1 $0", vendorName(), type());
            case 'A' -> {
                Node size = size();
                yield Node.of(Kind.ARRAY, type(), size);
            }
            case 'M' -> {
                Node owner = type();
                yield Node.of(Kind.MEMBER_POINTER, type(), owner);
            }
            case 'D' -> extendedType();
            default -> throw new Unreadable();
        };
    }

    private Node extendedType() {
        return switch (in.next()) {
            case 'T', 't' -> declaredType();
            case 'p' -> Node.of(Kind.EXPANSION, type());
            case 'k' -> Node.pattern("$0 auto", names.name());
            case 'K' -> Node.pattern("$0 decltype(auto)", names.name());
            case 'B' -> Node.pattern("_BitInt($0)", size());
            case 'U' -> Node.pattern("unsigned _BitInt($0)", size());
            case 'y' -> Node.pattern("$0...[$1]", type(), names.expressions.expression());
            case 'v' -> {
                in.take('_');
                yield Node.pattern("$1 __vector($0)", size(), type());
            }
            default -> throw new Unreadable();
        };
    }

    private Node vendorName() {
        Node name = names.sourceName();
        return in.peek() == 'I' ? withArguments(name) : name;
    }

    private Node parameterType() {
        Node parameter = templateParameter();
        if (in.peek() != 'I' || inConversion) {
            return parameter;
        }
        names.substitutions.add(parameter);
        return withArguments(parameter);
    }

    private Node size() {
        if (in.peek() == '_' || MangledText.isDigit(in.peek())) {
            return Node.text(in.until('_'));
        }
        Node size = names.expressions.expression();
        in.expect('_');
        return size;
    }

    private boolean atFunctionType() {
        return in.peek() == 'F' || (in.peek() == 'D' && "oOwx".indexOf(in.peek(1)) >= 0);
    }

    private Node qualifiedType() {
        String qualifiers = qualifiers();
        if (atFunctionType()) {
            return functionType(qualifiers);
        }
        Node type = type();
        for (int start = 0; start < qualifiers.length(); ) {
            int next = qualifiers.indexOf(' ', start + 1);
            int end = next < 0 ? qualifiers.length() : next;
            type = new Node(Kind.QUALIFIER, qualifiers.substring(start, end), type);
            start = end;
        }
        return type;
    }

    private Node functionType(String qualifiers) {
        Node exceptions = exceptions();
        Node safety = Node.text(in.take('D', 'x') ? " transaction_safe" : "");
        in.expect('F');
        in.take('Y');
        Node result = type();
        Node parameters = parameters();
        Node trailer = Node.pattern("$0$1$2", safety, exceptions, Node.text(qualifiers.concat(referenceQualifier())));
        in.expect('E');
        return Node.of(Kind.FUNCTION, result, parameters, trailer);
    }

    private Node exceptions() {
        Node exceptions;
        if (in.take('D', 'O')) {
            exceptions = Node.pattern(" noexcept($0)", names.expressions.expression());
        } else if (in.take('D', 'w')) {
            exceptions = Node.pattern(" throw($0)", parameters());
        } else {
            return Node.text(in.take('D', 'o') ? " noexcept" : "");
        }
        in.expect('E');
        return exceptions;
    }

    private Node sizedFloat() {
        Node bits = Node.number(in.decimal());
        return switch (in.next()) {
            case '_' -> Node.pattern("_Float$0", bits);
            case 'x' -> Node.pattern("_Float$0x", bits);
            case 'b' -> Node.pattern("std::bfloat$0_t", bits);
            default -> throw new Unreadable();
        };
    }

    private static @Nullable String builtIn(char code) {
        return switch (code) {
            case 'a' -> "signed char";
            case 'b' -> "bool";
            case 'c' -> "char";
            case 'd' -> "double";
            case 'e' -> "long double";
            case 'f' -> "float";
            case 'g' -> "__float128";
            case 'h' -> "unsigned char";
            case 'i' -> "int";
            case 'j' -> "unsigned int";
            case 'l' -> "long";
            case 'm' -> "unsigned long";
            case 'n' -> "__int128";
            case 'o' -> "unsigned __int128";
            case 's' -> "short";
            case 't' -> "unsigned short";
            case 'v' -> "void";
            case 'w' -> "wchar_t";
            case 'x' -> "long long";
            case 'y' -> "unsigned long long";
            case 'z' -> "...";
            default -> null;
        };
    }

    private static @Nullable String extendedBuiltIn(char code) {
        return switch (code) {
            case 'a' -> "auto";
            case 'c' -> "decltype(auto)";
            case 'd' -> "decimal64";
            case 'e' -> "decimal128";
            case 'f' -> "decimal32";
            case 'h' -> "half";
            case 'i' -> "char32_t";
            case 'n' -> "decltype(nullptr)";
            case 's' -> "char16_t";
            case 'u' -> "char8_t";
            default -> null;
        };
    }
}
