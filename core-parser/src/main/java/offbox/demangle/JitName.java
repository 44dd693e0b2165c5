package offbox.demangle;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a JIT compiler's name for a piece of code says, less the tier that compiled it.
 *
 * @param brief "java.util.zip.Deflater.deflate", "leaf"
 * @param full for Java with the signature; else the same as {@code brief}
 * @param line where the function starts; 0 if not known
 */
public record JitName(
        Language language,
        String brief,
        String full,
        @Nullable String file,
        int line,
        int column) {
    private static final String PYTHON_TAG = "py::";

    /** A tag, a mark of the tier, the name, and then the script with a line and column. Both may hold spaces. */
    private static final Pattern SCRIPT_FUNCTION =
            Pattern.compile("(?:JS|LazyCompile|Function|InterpretedFunction|Script|Eval):(?:[~^+*]'?)?"
                    + "(.*?(?= (?:/|file:/|node:))|(?:[gs]et )?\\S*)(?: (.*?)(?::(\\d{1,9})(?::(\\d{1,9}))?)?)?");

    private static final Pattern V8_STUB = Pattern.compile("(?:Builtin|BytecodeHandler|RegExp|Stub|Handler):");

    /** As HotSpot writes it: "long W.leaf(int)". */
    private static final Pattern JAVA_METHOD = Pattern.compile("[^ (]+ ([^ (]+\\.[^ (.]+)\\([^()]*\\)");

    /** As perf's agent writes it into a jitdump: "Ljava/util/Map;get(Ljava/lang/Object;)Ljava/lang/Object;". */
    private static final Pattern JAVA_DESCRIPTOR = Pattern.compile("L([^ ;]+);(?:::)?([^ (]+)(\\(\\S*)?");

    public enum Language {
        JAVA,
        JAVASCRIPT,
        PYTHON,
        OTHER
    }

    public static JitName parse(String listed) {
        if (listed.startsWith(PYTHON_TAG)) {
            int colon = listed.indexOf(':', PYTHON_TAG.length());
            String name = listed.substring(PYTHON_TAG.length(), colon < 0 ? listed.length() : colon);
            return new JitName(Language.PYTHON, name, name, colon < 0 ? null : listed.substring(colon + 1), 0, 0);
        }
        Matcher script = SCRIPT_FUNCTION.matcher(listed);
        if (script.matches()) {
            String name = script.group(1).isEmpty() ? "(anonymous)" : script.group(1);
            return new JitName(
                    Language.JAVASCRIPT,
                    name,
                    name,
                    path(script.group(2)),
                    number(script.group(3)),
                    number(script.group(4)));
        }
        Matcher method = JAVA_METHOD.matcher(listed);
        if (method.matches()) {
            return new JitName(Language.JAVA, method.group(1), listed, null, 0, 0);
        }
        Matcher descriptor = JAVA_DESCRIPTOR.matcher(listed);
        if (descriptor.matches()) {
            String name = descriptor.group(1).replace('/', '.') + "." + descriptor.group(2);
            return new JitName(
                    Language.JAVA, name, name + Objects.requireNonNullElse(descriptor.group(3), "()"), null, 0, 0);
        }
        return new JitName(
                V8_STUB.matcher(listed).lookingAt() ? Language.JAVASCRIPT : Language.OTHER, listed, listed, null, 0, 0);
    }

    /** The brief name with a Java method's parameters, which tell overloads apart. */
    public String signature() {
        int open = language == Language.JAVA ? full.indexOf('(') : -1;
        return open < 0 ? brief : brief + full.substring(open);
    }

    /** An ES module is named by its URL. */
    private static @Nullable String path(@Nullable String script) {
        if (script == null || script.isEmpty()) {
            return null;
        }
        try {
            return script.startsWith("file:///") ? new URI(script).getPath() : script;
        } catch (URISyntaxException e) {
            return script;
        }
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
