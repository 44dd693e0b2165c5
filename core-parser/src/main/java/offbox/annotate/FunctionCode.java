package offbox.annotate;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import offbox.annotate.Annotation.Block;
import offbox.annotate.BinaryCode.Range;
import offbox.demangle.Demangled;
import offbox.demangle.Demangler;
import offbox.diagnostics.Diagnostic;
import offbox.dwarf.info.Declaration;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.Symbol;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/** The instructions of every copy of a function that stacks pass through. No filter changes them. */
final class FunctionCode {
    /** Each copy costs a run of objdump, and a small accessor is inlined in thousands of places. */
    private static final int MOST_EXTERNAL_RUNS = 40;

    private final Function function;
    private final boolean withInlinedCopies;
    private final List<Block> blocks = new ArrayList<>();
    private final NavigableMap<Long, Instruction> bare = new TreeMap<>();
    private final Map<String, Demangled> names = new HashMap<>();

    /** How the binary names the function where stacks pass through it. */
    private final Set<SourceFrame> spellings = new HashSet<>();

    /** For each instruction's start, its end. */
    private final NavigableMap<Long, Long> ends = new TreeMap<>();

    private @Nullable Diagnostic problem;

    private FunctionCode(Function function, boolean withInlinedCopies) {
        this.function = function;
        this.withInlinedCopies = withInlinedCopies;
    }

    /** Only the sampled addresses. */
    static FunctionCode missing(Function function, Collection<StackFrame> frames, NoCodeException reason) {
        FunctionCode code = new FunctionCode(function, true);
        frames.forEach(frame -> code.addBare(frame, reason));
        return code;
    }

    /** @param frames the function's frames; if not all copies can be read, those of the first are */
    static FunctionCode read(
            Function function,
            Collection<StackFrame> frames,
            boolean withInlinedCopies,
            BinaryCode binary,
            AssemblySyntax syntax) {
        FunctionCode code = new FunctionCode(function, withInlinedCopies);
        Map<Range, NoCodeException> tried = new HashMap<>();
        frames.forEach(frame -> code.learnSpelling(frame, binary));
        for (StackFrame frame : frames) {
            try {
                if (code.startOf(frame.address()) == FunctionCosts.NOWHERE) {
                    code.readAround(frame, binary, syntax, tried);
                }
            } catch (NoCodeException reason) {
                code.addBare(frame, reason);
            }
        }
        return code;
    }

    /** The start of the listed instruction that holds an address, or {@link FunctionCosts#NOWHERE}. */
    long startOf(long address) {
        Map.Entry<Long, Long> entry = ends.floorEntry(address);
        return entry != null && address < entry.getValue() ? entry.getKey() : FunctionCosts.NOWHERE;
    }

    List<Block> blocks() {
        List<Block> all = new ArrayList<>(blocks);
        if (!bare.isEmpty()) {
            all.add(new Block(null, List.copyOf(bare.values())));
        }
        return all;
    }

    @Nullable
    Diagnostic problem() {
        return problem;
    }

    private void addBare(StackFrame frame, NoCodeException reason) {
        problem = problem == null ? reason.diagnostic() : problem;
        long address = frame.address();
        SourceLine place = SourceLine.of(frame.file(), frame.line());
        if (place != null || !frame.inferred()) {
            bare.put(address, new Instruction(address, null, Instruction.NO_TARGET, place, null, Charge.NONE));
            ends.put(address, address + 1);
        }
    }

    private void readAround(StackFrame frame, BinaryCode code, AssemblySyntax syntax, Map<Range, NoCodeException> tried)
            throws NoCodeException {
        if (depthIn(chainAt(code, frame.address())) < 0) {
            throw new NoCodeException(
                    "The " + code.binary.recorded().name() + " that was found has another function at this address",
                    "Add the build that was recorded, and its debug file, with --symbols.");
        }
        Range range = code.functionAt(frame.address());
        NoCodeException earlier = tried.get(range);
        if (earlier != null) {
            throw earlier;
        }
        if (!code.isX86() && tried.size() >= MOST_EXTERNAL_RUNS) {
            throw new NoCodeException(
                    "Only " + MOST_EXTERNAL_RUNS + " of this function's copies are disassembled",
                    "Annotate the function that holds the copy you want.");
        }
        // Whatever the outcome, a range is read once.
        tried.put(range, new NoCodeException("The disassembler found no instruction at some addresses", null));
        try {
            addBlock(code, range, code.decode(range, syntax));
        } catch (NoCodeException reason) {
            tried.put(range, reason);
            throw reason;
        }
        if (startOf(frame.address()) == FunctionCosts.NOWHERE) {
            readAround(frame, code, syntax, tried);
        }
    }

    private void addBlock(BinaryCode code, Range range, List<DecodedInstruction> decoded) {
        List<Instruction> instructions = new ArrayList<>();
        String host = null;
        for (int i = 0; i < decoded.size(); i++) {
            long address = range.start() + decoded.get(i).offset();
            List<SourceFrame> chain = chainAt(code, address);
            int depth = depthIn(chain);
            if (depth >= 0) {
                SourceFrame outer = chain.get(chain.size() - 1);
                host = isThis(outer) ? null : briefName(outer);
                instructions.add(instruction(code, range, decoded.get(i), chain, depth));
                ends.put(
                        address,
                        range.start()
                                + (i + 1 < decoded.size() ? decoded.get(i + 1).offset() : range.size()));
            }
        }
        if (!instructions.isEmpty()) {
            blocks.add(new Block(host, instructions));
        }
    }

    private Instruction instruction(
            BinaryCode code, Range range, DecodedInstruction decoded, List<SourceFrame> chain, int depth) {
        SourceFrame own = chain.get(depth);
        SourceFrame inner = chain.get(0);
        long target = decoded.target();
        Symbol callee = target == Instruction.NO_TARGET || range.holds(target) ? null : code.binary.symbolAt(target);
        String label = callee == null
                ? ""
                : " <" + demangled(callee.name()).brief()
                        + (target == callee.start() ? "" : "+0x" + Long.toHexString(target - callee.start())) + ">";
        return new Instruction(
                range.start() + decoded.offset(),
                decoded.text() + label,
                target,
                SourceLine.of(own.file(), own.line()),
                depth == 0 ? null : new Instruction.Origin(briefName(inner), SourceLine.of(inner.file(), inner.line())),
                Charge.NONE);
    }

    private static List<SourceFrame> chainAt(BinaryCode code, long address) {
        return code.binary.framesAt(address, 0, true, true);
    }

    /** Where the function first stands in a chain of inlined frames, from the innermost on; else -1. */
    private int depthIn(List<SourceFrame> chain) {
        for (int depth = withInlinedCopies ? 0 : chain.size() - 1; depth < chain.size(); depth++) {
            if (isThis(chain.get(depth))) {
                return depth;
            }
        }
        return -1;
    }

    private void learnSpelling(StackFrame frame, BinaryCode code) {
        for (SourceFrame found : chainAt(code, frame.address())) {
            String name = found.name();
            if (name != null && demangled(name).full().equals(frame.symbolIn(function))) {
                spellings.add(spelling(found));
            }
        }
    }

    /** A frame's name, and the place of its declaration instead of its own. */
    private static SourceFrame spelling(SourceFrame frame) {
        Declaration declared = frame.declaration();
        return declared == null
                ? new SourceFrame(frame.name(), null, 0)
                : new SourceFrame(frame.name(), declared.file(), declared.line());
    }

    private boolean isThis(SourceFrame frame) {
        return frame.name() == null ? function.kind() == Function.Kind.UNNAMED : spellings.contains(spelling(frame));
    }

    private String briefName(SourceFrame frame) {
        String name = frame.name();
        return name == null ? "[unknown]" : demangled(name).brief();
    }

    private Demangled demangled(String symbol) {
        return names.computeIfAbsent(symbol, Demangler::demangle);
    }
}
