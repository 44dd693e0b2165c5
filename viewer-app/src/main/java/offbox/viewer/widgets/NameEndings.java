package offbox.viewer.widgets;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The ever shorter ends of a scoped name, as C++, Rust, Java and Go write them. */
final class NameEndings {
    private static final String OPERATOR = "operator";

    private NameEndings() {}

    /** The name without template arguments, and then without one scope after another. Never empty. */
    static List<String> of(String name) {
        String bare = withoutArguments(name);
        List<String> endings = new ArrayList<>(List.of(bare));
        // A file's name follows a script's function and stands for code without one; its dots part no scopes.
        int limit = bare.startsWith("[") || bare.contains("+0x") ? 0 : endOfPath(bare);
        for (int at = 1; at < limit - 1; at++) {
            boolean parts = bare.startsWith("::", at - 1)
                    || bare.charAt(at) == '/'
                    || (bare.charAt(at) == '.' && !isCloneSuffix(bare, at));
            if (parts && beginsName(bare.charAt(at + 1))) {
                endings.add(bare.substring(at + 1));
            }
        }
        return endings;
    }

    private static int endOfPath(String name) {
        for (int at = 0; at < name.length(); at++) {
            char letter = name.charAt(at);
            boolean colon = letter == ':' && !name.startsWith("::", at) && !name.startsWith("::", at - 1);
            boolean anonymous = name.startsWith(" namespace)", at);
            if (colon || (letter == ' ' && !anonymous)) {
                return at;
            }
        }
        return name.length();
    }

    /** A closure's "{lambda#1}" or "{{closure}}" says nothing without the function that holds it. */
    private static boolean beginsName(char letter) {
        return Character.isLetter(letter) || letter == '_' || letter == '~' || letter == '(';
    }

    private static boolean isCloneSuffix(String name, int dot) {
        return Stream.of(".isra", ".part", ".constprop", ".cold", ".llvm", ".lto_priv", ".func")
                .anyMatch(suffix -> name.startsWith(suffix, dot));
    }

    private static String withoutArguments(String name) {
        StringBuilder bare = new StringBuilder();
        int depth = 0;
        for (int at = 0; at < name.length(); at++) {
            char letter = name.charAt(at);
            if (depth == 0 && name.startsWith(OPERATOR, at)) {
                return bare + name.substring(at);
            }
            if (letter == '<' && (depth > 0 || (at > 0 && Character.isJavaIdentifierPart(name.charAt(at - 1))))) {
                depth++;
            } else if (letter == '>' && depth > 0) {
                depth--;
            } else if (depth == 0) {
                bare.append(letter);
            }
        }
        return depth == 0 ? bare.toString() : name;
    }
}
