package offbox.load.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.binaries.RecordedBinary;
import offbox.demangle.Demangler;
import offbox.load.imported.NamedFrames;
import offbox.load.imported.PieceCache;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** The lines of one sample's stack, "ADDRESS SYMBOL+OFFSET (BINARY)", each of which a source line may follow. */
final class ScriptFrames {
    /** perf prints an address in sixteen columns after a blank. */
    static final int ADDRESS_COLUMNS = 17;

    private static final int DEEPEST = 100_000;
    private static final String INLINED = "(inlined)";
    private static final Pattern VERSION = Pattern.compile("@@?[A-Z][A-Z0-9_.]*$");
    private static final Pattern FILE_AND_LINE = Pattern.compile("(.+):([1-9]\\d{0,8})( \\(discriminator \\d+\\))?");

    private record SourcePlace(@Nullable String file, int line, boolean inlined) {
        static final SourcePlace NONE = new SourcePlace(null, 0, false);
    }

    /** A line as perf printed it. Which frame it makes depends on the lines around it; the last answer is kept. */
    private static final class Line {
        long address;
        String symbol = "";

        @Nullable
        String path;

        int binary = Function.NO_BINARY;
        boolean inlined;
        boolean seenAsRoot;
        boolean seenAsCallee;

        int frame = StackTable.NONE;
        SourcePlace framePlace = SourcePlace.NONE;

        @Nullable
        Line frameHolder;

        int parent = Integer.MIN_VALUE;
        int stack;
    }

    private final NamedFrames frames;
    private final PieceCache<Line> lines = new PieceCache<>();
    private final PieceCache<SourcePlace> places = new PieceCache<>();
    private final List<Line> stack = new ArrayList<>();
    private final List<SourcePlace> stackPlaces = new ArrayList<>();
    private final Map<Integer, Map<String, Integer>> functionsOfBinary = new HashMap<>();
    private final MachineSigns signs;
    private boolean namesBinaries;
    private boolean anyCallers;

    ScriptFrames(NamedFrames frames, MachineSigns signs) {
        this.frames = frames;
        this.signs = signs;
    }

    /** Adds the caller of the frames so far. False if these bytes are no frame. */
    boolean add(byte[] bytes, int start, int end) {
        Line line = lines.get(bytes, start, end);
        if (line == null) {
            line = parse(new String(bytes, start, end - start, UTF_8).strip());
            if (line == null) {
                return false;
            }
            lines.put(bytes, start, end, line);
        }
        if (stack.size() < DEEPEST) {
            stack.add(line);
            stackPlaces.add(SourcePlace.NONE);
        }
        return true;
    }

    /** Gives the last frame its source line. */
    void addPlace(byte[] bytes, int start, int end) {
        SourcePlace place = places.get(bytes, start, end);
        if (place == null) {
            String text = new String(bytes, start, end - start, UTF_8).strip();
            boolean inlined = text.endsWith(INLINED);
            Matcher known = FILE_AND_LINE.matcher(
                    inlined
                            ? text.substring(0, text.length() - INLINED.length())
                                    .strip()
                            : text);
            place = places.put(
                    bytes,
                    start,
                    end,
                    known.matches()
                            ? new SourcePlace(known.group(1), Integer.parseInt(known.group(2)), inlined)
                            : new SourcePlace(null, 0, inlined));
        }
        stackPlaces.set(stack.size() - 1, place);
    }

    private @Nullable Line parse(String text) {
        int digits = 0;
        while (digits < text.length() && HexFormat.isHexDigit(text.charAt(digits))) {
            digits++;
        }
        if (digits == 0 || digits > 16 || (digits < text.length() && !Character.isWhitespace(text.charAt(digits)))) {
            return null;
        }
        Line line = new Line();
        line.address = Long.parseUnsignedLong(text, 0, digits, 16);
        String symbol = text.substring(digits);
        int opening = openingOfLast(symbol);
        if (opening > 0 && symbol.charAt(opening - 1) == ' ') {
            line.inlined = symbol.endsWith(INLINED);
            line.path = line.inlined ? null : pathIn(symbol.substring(opening + 1, symbol.length() - 1));
            symbol = symbol.substring(0, opening);
        }
        symbol = withoutOffset(symbol.strip());
        line.symbol = symbol.indexOf('@') < 0 ? symbol : VERSION.matcher(symbol).replaceFirst("");
        if (line.path != null) {
            namesBinaries = true;
            line.binary = frames.binary(line.path, null);
            signs.seeBinary(line.path);
        }
        if (line.address < 0 && line.path == null && !line.inlined) {
            line.binary = frames.binary(NamedFrames.KERNEL, null);
        }
        signs.seeSymbol(line.symbol);
        return line;
    }

    /** It may be followed by a section, an offset or the mark of a deleted file. */
    private static String pathIn(String text) {
        return text.startsWith(NamedFrames.KERNEL)
                ? NamedFrames.KERNEL
                : withoutOffset(text).replace(" (deleted)", "");
    }

    private static String withoutOffset(String text) {
        int digits = text.length();
        while (digits > 0 && HexFormat.isHexDigit(text.charAt(digits - 1))) {
            digits--;
        }
        return digits < text.length() && text.startsWith("+0x", digits - 3) ? text.substring(0, digits - 3) : text;
    }

    /** Where the parenthesis opens that ends the text; -1 if none does. */
    private static int openingOfLast(String text) {
        int depth = 0;
        for (int at = text.endsWith(")") ? text.length() - 1 : -1; at >= 0; at--) {
            depth += text.charAt(at) == ')' ? 1 : text.charAt(at) == '(' ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }

    int depth() {
        return stack.size();
    }

    void clear() {
        stack.clear();
        stackPlaces.clear();
    }

    /** Whether any sample so far had more than one frame. */
    boolean anyCallers() {
        return anyCallers;
    }

    /** Drops the last frame if its line stops short of the binary that others have. */
    boolean dropHalfFrame() {
        Line last = stack.get(stack.size() - 1);
        boolean half = namesBinaries && last.path == null && !last.inlined;
        if (half) {
            stack.remove(stack.size() - 1);
            stackPlaces.remove(stack.size());
        }
        return half;
    }

    /** Whether the outermost frame so far had a caller in every earlier sample. */
    boolean lacksKnownCaller() {
        return !stack.isEmpty() && stack.get(stack.size() - 1).seenAsCallee && !stack.get(stack.size() - 1).seenAsRoot;
    }

    /** Whether any frame has a name that starts with one of these. */
    boolean passesThrough(List<String> starts) {
        for (Line line : stack) {
            for (String start : starts) {
                if (line.symbol.startsWith(start)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The stack of the lines so far, below {@code root}. */
    int toStack(int root) {
        int node = root;
        Line holder = null;
        anyCallers |= stack.size() > 1;
        for (int depth = stack.size() - 1; depth >= 0; depth--) {
            Line line = stack.get(depth);
            SourcePlace place = stackPlaces.get(depth);
            line.seenAsRoot |= holder == null;
            line.seenAsCallee |= holder != null;
            // perf also calls a function inlined whose name in the debug information is not its symbol's.
            if (holder == null || !(line.inlined || place.inlined()) || holder.address != line.address) {
                holder = line;
            }
            node = call(node, line, place, holder);
        }
        return frames.orUnknown(node);
    }

    @SuppressWarnings("ReferenceEquality") // places come from a cache
    private int call(int parent, Line line, SourcePlace place, Line holder) {
        if (line.frameHolder != holder || line.framePlace != place) {
            line.frameHolder = holder;
            line.framePlace = place;
            line.frame = frames.frame(
                    new StackFrame(
                            function(line, holder.binary),
                            line.address,
                            holder != line,
                            false,
                            place.file(),
                            place.line()),
                    holder.binary);
            line.parent = Integer.MIN_VALUE;
        }
        if (line.parent != parent) {
            line.parent = parent;
            line.stack = frames.stack(parent, line.frame);
        }
        return line.stack;
    }

    private int function(Line line, int binary) {
        String symbol = line.symbol;
        if (symbol.isEmpty()) {
            return frames.unnamed("0x" + Long.toHexString(line.address), binary);
        }
        Map<String, Integer> known = functionsOfBinary.computeIfAbsent(binary, any -> new HashMap<>());
        return known.computeIfAbsent(symbol, any -> newFunction(symbol, binary));
    }

    private int newFunction(String symbol, int binary) {
        if (binary == Function.NO_BINARY) {
            return frames.function(brief(symbol), symbol, binary);
        }
        RecordedBinary recorded = frames.recorded(binary);
        if (symbol.equals(Function.UNKNOWN.name())) {
            // The text does not tell where such a function starts, so all of a binary share a name.
            return frames.unnamed(
                    recorded.name().startsWith("[") ? recorded.name() : "[" + recorded.name() + "]", binary);
        }
        return frames.function(recorded.kind() == RecordedBinary.Kind.JIT ? symbol : brief(symbol), symbol, binary);
    }

    /** Without the parameters and template arguments that some versions of perf print. */
    private static String brief(String symbol) {
        if (symbol.startsWith("_Z") || symbol.startsWith("_R")) {
            return symbol;
        }
        String bare = symbol.endsWith(") const") ? symbol.substring(0, symbol.length() - " const".length()) : symbol;
        int opening = openingOfLast(bare);
        return Demangler.demangle(opening <= 0 || bare.endsWith("operator()") ? symbol : bare.substring(0, opening))
                .brief();
    }

    /** Where the sampled frame starts in the rest of a heading: at the last address that fills its columns. Else -1. */
    static int frameIn(byte[] line, int rest, int end) {
        int found = -1;
        for (int at = rest; at < end; ) {
            int blanks = at;
            while (at < end && line[at] == ' ') {
                at++;
            }
            int start = at;
            boolean hex = true;
            for (; at < end && line[at] != ' '; at++) {
                hex &= HexFormat.isHexDigit(line[at]);
            }
            found = hex && at - blanks >= ADDRESS_COLUMNS && at - start < ADDRESS_COLUMNS ? start : found;
        }
        return found;
    }
}
