package offbox.annotate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/** Sums a function's nodes in a tree of frames: as a whole, by line and by instruction. */
final class FunctionCosts {
    /** What {@code instructionOf} gives for an address that stands for no instruction. */
    static final long NOWHERE = -1;

    private final TopDownTree tree;
    private final int function;
    private final Sum whole = new Sum();
    private final Map<SourceLine, Sum> lines = new HashMap<>();
    private final Map<Long, Sum> instructions = new HashMap<>();

    /** @param instructionOf the start of the instruction that holds an address */
    FunctionCosts(TopDownTree tree, int function, LongUnaryOperator instructionOf) {
        this.tree = tree;
        this.function = function;
        Deque<Visit> open = new ArrayDeque<>();
        for (int node = 0; node < tree.size(); node++) {
            StackFrame frame = tree.function(node) == function && tree.total(node) != 0 ? tree.frame(node) : null;
            if (frame != null) {
                while (!open.isEmpty() && open.peek().end() <= node) {
                    open.pop().sums().forEach(Sum::leave);
                }
                open.push(visit(node, frame, instructionOf.applyAsLong(frame.address())));
            }
        }
    }

    Charge whole() {
        return whole.charge();
    }

    Map<SourceLine, Charge> byLine() {
        Map<SourceLine, Charge> charges = new HashMap<>();
        lines.forEach((place, sum) -> charges.put(place, sum.charge()));
        return charges;
    }

    Charge ofInstruction(long start) {
        Sum sum = instructions.get(start);
        return sum == null ? Charge.NONE : sum.charge();
    }

    private Visit visit(int node, StackFrame frame, long instruction) {
        List<Sum> sums = new ArrayList<>(3);
        sums.add(whole.enter(node, tree.self(node)));
        SourceLine place = SourceLine.of(frame.file(), frame.line());
        if (place != null) {
            sums.add(lines.computeIfAbsent(place, key -> new Sum()).enter(node, tree.self(node)));
        }
        // Repair gives a frame of which it knows only the function that function's first address.
        boolean vague = frame.inferred() && place == null && instruction == frame.address();
        if (instruction != NOWHERE && !vague) {
            sums.add(instructions.computeIfAbsent(instruction, key -> new Sum()).enter(node, stoppedAt(node, frame)));
        }
        return new Visit(tree.subtreeEnd(node), sums);
    }

    /** With what is inlined at the address, less further copies of the function itself, which get their own visit. */
    private long stoppedAt(int node, StackFrame frame) {
        long self = tree.self(node);
        for (int below = node + 1; below < tree.subtreeEnd(node); ) {
            StackFrame inner = tree.frame(below);
            if (inner != null
                    && inner.inlined()
                    && inner.address() == frame.address()
                    && inner.function() != function) {
                self += tree.self(below++);
            } else {
                below = tree.subtreeEnd(below);
            }
        }
        return self;
    }

    private record Visit(int end, List<Sum> sums) {}

    private record CalleeKey(int function, boolean inlined) {}

    private final class Sum {
        private long self;
        private long total;
        private int depth;
        private @Nullable Map<CalleeKey, Long> callees;

        /** Only the outermost of nested visits adds to the total. */
        Sum enter(int node, long ownCost) {
            self += ownCost;
            if (depth++ == 0) {
                total += tree.total(node);
                for (int child : tree.children(node)) {
                    callees = callees == null ? new HashMap<>() : callees;
                    callees.merge(
                            new CalleeKey(tree.function(child), tree.inlined(child)), tree.total(child), Long::sum);
                }
            }
            return this;
        }

        void leave() {
            depth--;
        }

        Charge charge() {
            List<Charge.Callee> sorted = new ArrayList<>();
            if (callees != null) {
                callees.forEach((key, cost) -> sorted.add(new Charge.Callee(key.function(), key.inlined(), cost)));
            }
            sorted.removeIf(callee -> callee.total() == 0);
            sorted.sort(Comparator.comparingLong(Charge.Callee::total)
                    .reversed()
                    .thenComparingInt(Charge.Callee::function));
            return new Charge(self, total, List.copyOf(sorted));
        }
    }
}
