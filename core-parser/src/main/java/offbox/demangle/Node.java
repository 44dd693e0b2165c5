package offbox.demangle;

import java.util.List;

/** A part of a parsed C++ symbol. Substitutions share nodes, so the parts form a graph without cycles. */
public final class Node {
    static final Node NOTHING = new Node(Kind.TEXT, "");

    /** What the text and the parts mean. */
    enum Kind {
        /** An identifier. */
        NAME,
        /** Fixed text, such as a built-in type or an operator. */
        TEXT,
        /** Text in which $n stands for part n, and @n for part n as an operand. */
        PATTERN,
        /** Parts with commas between. */
        LIST,
        /** A list that is one template argument. */
        PACK,
        /** Scope, member. */
        QUALIFIED,
        /** Function, entity within it. */
        LOCAL,
        /** Name, argument list. */
        TEMPLATE,
        /** The text is a standard abbreviation spelled out, and the part its usual short form. */
        ABBREVIATION,
        /** A name, and in the text its ABI tag. */
        TAGGED,
        /** The text names a constructor or destructor. */
        STRUCTOR,
        /** The type that an operator converts to. */
        CONVERSION,
        /** The parameter list, and a number. */
        LAMBDA,
        /** Name, function type. */
        ENCODING,
        /** Result, parameter list, and what follows the list: qualifiers and exceptions. */
        FUNCTION,
        /** Element, size. */
        ARRAY,
        POINTER,
        /** The text is one ampersand or two. */
        REFERENCE,
        /** Member's type, class. */
        MEMBER_POINTER,
        /** A type, and the word that follows it: const, volatile or restrict. */
        QUALIFIER,
        /** A number: which of the enclosing template's arguments. */
        TEMPLATE_PARAMETER,
        /** A pattern that is repeated for each element of the pack within it. */
        EXPANSION,
        /** The number of elements of the pack within the part. */
        PACK_SIZE,
        /** Like {@link #PATTERN}, but needs no parentheses as an operand. */
        PRIMARY
    }

    final Kind kind;
    final String text;
    final int number;
    final Node[] parts;

    Node(Kind kind, String text, Node... parts) {
        this.kind = kind;
        this.text = text;
        this.number = 0;
        this.parts = parts;
    }

    Node(Kind kind, int number, Node... parts) {
        this.kind = kind;
        this.text = "";
        this.number = number;
        this.parts = parts;
    }

    static Node of(Kind kind, Node... parts) {
        return new Node(kind, "", parts);
    }

    static Node of(Kind kind, List<Node> parts) {
        return new Node(kind, "", parts.toArray(new Node[0]));
    }

    static Node text(String text) {
        return new Node(Kind.TEXT, text);
    }

    static Node number(int value) {
        return text(Integer.toString(value));
    }

    static Node pattern(String pattern, Node... parts) {
        return new Node(Kind.PATTERN, pattern, parts);
    }
}
