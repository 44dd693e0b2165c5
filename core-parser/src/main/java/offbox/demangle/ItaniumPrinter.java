package offbox.demangle;

import java.util.IdentityHashMap;
import offbox.demangle.Node.Kind;

/**
 * Writes a parsed C++ symbol, spaced as c++filt does it. A declarator wraps around what it declares, as in
 * {@code void (*name)(int)}, so every node has a left half and a right half.
 */
final class ItaniumPrinter {
    /** How much is written; see {@link Demangled} and {@link Demangler#signature}. */
    enum Style {
        BRIEF,
        SIGNATURE,
        FULL
    }

    private final boolean brief;
    private final boolean full;
    private final StringBuilder out = new StringBuilder(128);
    private final Limits limits = new Limits();

    /** Where each parameter behind a reference was first printed; a substitution means the type that it had there. */
    private final IdentityHashMap<Node, TemplateScope> firstScopes = new IdentityHashMap<>(4);

    private TemplateScope scope = TemplateScope.NONE;
    private TemplateScope conversionScope = TemplateScope.NONE;
    private int packIndex;
    private boolean inLambdaParameters;

    /** Where an empty pack at the end of a list was dropped. c++filt puts no space between brackets there. */
    private int droppedPackAt = -1;

    private ItaniumPrinter(Style style) {
        brief = style == Style.BRIEF;
        full = style == Style.FULL;
    }

    static String print(Node symbol, Style style) {
        ItaniumPrinter printer = new ItaniumPrinter(style);
        printer.print(symbol);
        return printer.out.toString();
    }

    private void print(Node node) {
        left(node);
        right(node);
    }

    private void left(Node node) {
        limits.enter();
        Limits.checkLength(out);
        Node[] parts = node.parts;
        switch (node.kind) {
            case NAME, TEXT, STRUCTOR -> out.append(node.text);
            case ABBREVIATION -> out.append(full ? node.text : parts[0].text);
            case PATTERN, PRIMARY -> pattern(node.text, parts);
            case LIST, PACK -> list(parts);
            case QUALIFIED, LOCAL -> pattern("$0::$1", parts);
            case TEMPLATE -> template(node);
            case TAGGED -> pattern(full ? "$0[abi:$1]" : "$0", parts[0], Node.text(node.text));
            case CONVERSION -> conversion(parts[0]);
            case LAMBDA -> lambda(node);
            case ENCODING -> encoding(parts[0], parts[1]);
            case EXPANSION -> expansion(parts[0]);
            case PACK_SIZE -> {
                Node pack = scope.findPack(parts[0], limits);
                out.append(pack == null ? 0 : pack.parts.length);
            }
            case FUNCTION -> result(parts[0]);
            case ARRAY -> left(parts[0]);
            case QUALIFIER -> qualifier(node);
            case POINTER, MEMBER_POINTER -> openPointer(node, parts[0]);
            case REFERENCE -> reference(node, true);
            case TEMPLATE_PARAMETER -> parameter(node, true);
        }
        limits.leave();
    }

    private void right(Node node) {
        limits.enter();
        switch (node.kind) {
            case FUNCTION -> {
                pattern("($1)$2", node.parts);
                right(node.parts[0]);
            }
            case ARRAY -> {
                pattern(last() == ']' ? "[$1]" : " [$1]", node.parts);
                right(node.parts[0]);
            }
            case QUALIFIER -> right(node.parts[0]);
            case POINTER, MEMBER_POINTER -> closePointer(node.parts[0]);
            case REFERENCE -> reference(node, false);
            case TEMPLATE_PARAMETER -> parameter(node, false);
            default -> {}
        }
        limits.leave();
    }

    private void pattern(String pattern, Node... parts) {
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '$') {
                print(parts[pattern.charAt(++i) - '0']);
            } else if (c == '@') {
                operand(parts[pattern.charAt(++i) - '0']);
            } else {
                out.append(c);
            }
        }
    }

    private void operand(Node node) {
        boolean simple = node.kind == Kind.NAME || node.kind == Kind.QUALIFIED || node.kind == Kind.PRIMARY;
        pattern(simple ? "$0" : "($0)", node);
    }

    private void list(Node[] elements) {
        int end = out.length();
        for (int i = 0; i < elements.length; i++) {
            out.append(i == 0 ? "" : ", ");
            int start = out.length();
            print(elements[i]);
            end = out.length() > start ? out.length() : end;
        }
        if (end < out.length()) {
            out.setLength(end);
            droppedPackAt = end;
        }
    }

    private void template(Node template) {
        TemplateScope outer = conversionScope;
        conversionScope = scope.enter(template);
        print(template.parts[0]);
        conversionScope = outer;
        if (!brief) {
            out.append(last() == '<' ? " <" : "<");
            print(template.parts[1]);
            out.append(last() == '>' && droppedPackAt != out.length() ? " >" : ">");
        }
    }

    private void conversion(Node type) {
        TemplateScope outer = scope;
        scope = conversionScope.outer() == null ? scope : conversionScope;
        pattern("operator $0", type);
        scope = outer;
    }

    private void lambda(Node lambda) {
        boolean outer = inLambdaParameters;
        inLambdaParameters = true;
        pattern(brief ? "{lambda#$1}" : "{lambda($0)#$1}", lambda.parts[0], Node.number(lambda.number));
        inLambdaParameters = outer;
    }

    private void encoding(Node name, Node type) {
        if (brief) {
            print(name);
            return;
        }
        TemplateScope outer = scope;
        TemplateScope inner = scope.enter(name);
        scope = inner;
        if (full) {
            left(type);
        }
        scope = outer;
        print(name);
        scope = inner;
        if (full) {
            right(type);
        } else {
            pattern("($1)$2", type.parts);
        }
        scope = outer;
    }

    private void expansion(Node pattern) {
        Node pack = inLambdaParameters ? null : scope.findPack(pattern, limits);
        if (pack == null) {
            pattern("@0...", pattern);
            return;
        }
        int outer = packIndex;
        for (int i = 0; i < pack.parts.length; i++) {
            out.append(i == 0 ? "" : ", ");
            packIndex = i;
            print(pattern);
        }
        packIndex = outer;
    }

    private void parameter(Node parameter, boolean leftHalf) {
        if (inLambdaParameters) {
            if (leftHalf) {
                out.append("auto:").append(parameter.number + 1);
            }
            return;
        }
        TemplateScope inner = scope;
        Node argument = inner.argument(parameter, packIndex);
        scope = inner.leave();
        if (leftHalf) {
            left(argument);
        } else {
            right(argument);
        }
        scope = inner;
    }

    private void result(Node type) {
        if (type != Node.NOTHING) {
            left(type);
            out.append(wrapsAround(core(type, true)) ? "" : " ");
        }
    }

    /** A const T says const once, even if T is const already. */
    private void qualifier(Node qualified) {
        Node type = qualified.parts[0];
        left(type);
        int start = out.length() - qualified.text.length();
        if (start < 0 || out.indexOf(qualified.text, start) != start || !isQualified(type)) {
            out.append(qualified.text);
        }
    }

    private boolean isQualified(Node type) {
        return type.kind == Kind.TEMPLATE_PARAMETER || type.kind == Kind.QUALIFIER;
    }

    /** A reference to a reference is one reference, and an rvalue one only if both are. */
    private void reference(Node reference, boolean leftHalf) {
        TemplateScope outer = scope;
        Node target = reference.parts[0];
        Node shown = reference;
        Node argument = target;
        if (target.kind == Kind.TEMPLATE_PARAMETER && !inLambdaParameters) {
            TemplateScope first = firstScopes.putIfAbsent(target, scope);
            scope = first == null ? scope : first;
            argument = scope.argument(target, packIndex);
        }
        if (argument.kind == Kind.REFERENCE) {
            shown = argument.text.length() < reference.text.length() ? argument : reference;
            scope = argument == target ? scope : scope.leave();
            target = argument.parts[0];
        }
        if (leftHalf) {
            openPointer(shown, target);
        } else {
            closePointer(target);
        }
        scope = outer;
    }

    private void openPointer(Node pointer, Node target) {
        left(target);
        Kind core = core(target, false);
        boolean toMember = pointer.kind == Kind.MEMBER_POINTER;
        if (core == Kind.FUNCTION) {
            out.append(last() == ' ' || (last() == '*' && !toMember) ? "(" : " (");
        } else if (core == Kind.ARRAY) {
            out.append(" (");
        } else if (toMember) {
            out.append(' ');
        }
        if (toMember) {
            pattern("$1::*", pointer.parts);
        } else {
            out.append(pointer.kind == Kind.POINTER ? "*" : pointer.text);
        }
    }

    private void closePointer(Node target) {
        out.append(wrapsAround(core(target, false)) ? ")" : "");
        right(target);
    }

    private static boolean wrapsAround(Kind kind) {
        return kind == Kind.FUNCTION || kind == Kind.ARRAY;
    }

    /** What a type is beneath its template parameters and qualifiers, and on request its pointers. */
    private Kind core(Node type, boolean throughPointers) {
        Node inner = type;
        TemplateScope innerScope = scope;
        while (true) {
            limits.step();
            Kind kind = inner.kind;
            boolean pointer = kind == Kind.POINTER || kind == Kind.REFERENCE || kind == Kind.MEMBER_POINTER;
            if (kind == Kind.TEMPLATE_PARAMETER && !inLambdaParameters) {
                inner = innerScope.argument(inner, packIndex);
                innerScope = innerScope.leave();
            } else if (kind == Kind.QUALIFIER || (pointer && throughPointers)) {
                inner = inner.parts[0];
                innerScope = kind == Kind.REFERENCE ? firstScopes.getOrDefault(inner, innerScope) : innerScope;
            } else {
                return kind;
            }
        }
    }

    private char last() {
        return out.length() == 0 ? ' ' : out.charAt(out.length() - 1);
    }
}
