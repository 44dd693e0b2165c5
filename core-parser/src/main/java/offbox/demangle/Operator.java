package offbox.demangle;

/** A C++ operator, as its two-letter code names it. */
record Operator(String symbol, int operands) {
    static Operator of(String code) {
        return switch (code) {
            case "ad" -> unary("&");
            case "aw" -> unary("co_await ");
            case "az" -> unary("alignof ");
            case "co" -> unary("~");
            case "da" -> unary("delete[] ");
            case "de" -> unary("*");
            case "dl" -> unary("delete ");
            case "mm" -> unary("--");
            case "ng" -> unary("-");
            case "nt" -> unary("!");
            case "pp" -> unary("++");
            case "ps" -> unary("+");
            case "sz" -> unary("sizeof ");
            case "tw" -> unary("throw ");
            case "na" -> new Operator("new[]", 3);
            case "nw" -> new Operator("new", 3);
            case "qu" -> new Operator("?", 3);
            default -> new Operator(binarySymbol(code), 2);
        };
    }

    String functionName() {
        return (MangledText.isLower(symbol.charAt(0)) ? "operator " : "operator").concat(symbol.trim());
    }

    private static Operator unary(String symbol) {
        return new Operator(symbol, 1);
    }

    private static String binarySymbol(String code) {
        return switch (code) {
            case "aN" -> "&=";
            case "aS" -> "=";
            case "aa" -> "&&";
            case "an" -> "&";
            case "cl" -> "()";
            case "cm" -> ",";
            case "dV" -> "/=";
            case "ds" -> ".*";
            case "dt" -> ".";
            case "dv" -> "/";
            case "eO" -> "^=";
            case "eo" -> "^";
            case "eq" -> "==";
            case "ge" -> ">=";
            case "gt" -> ">";
            case "ix" -> "[]";
            case "lS" -> "<<=";
            case "le" -> "<=";
            case "ls" -> "<<";
            case "lt" -> "<";
            case "mI" -> "-=";
            case "mL" -> "*=";
            case "mi" -> "-";
            case "ml" -> "*";
            case "ne" -> "!=";
            case "oR" -> "|=";
            case "oo" -> "||";
            case "or" -> "|";
            case "pL" -> "+=";
            case "pl" -> "+";
            case "pm" -> "->*";
            case "pt" -> "->";
            case "rM" -> "%=";
            case "rS" -> ">>=";
            case "rm" -> "%";
            case "rs" -> ">>";
            case "ss" -> "<=>";
            default -> throw new Unreadable();
        };
    }
}
