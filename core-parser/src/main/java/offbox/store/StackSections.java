package offbox.store;

import java.util.List;
import offbox.diagnostics.MalformedException;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;

/** The functions, frames and stacks of a saved profile. */
final class StackSections {
    private static final int INLINED = 1;
    private static final int INFERRED = 2;
    private static final int HAS_SYMBOL = 4;

    private StackSections() {}

    static ColumnWriter writeFunctions(List<Function> functions, Texts texts) {
        ColumnWriter kinds = new ColumnWriter();
        ColumnWriter names = new ColumnWriter();
        ColumnWriter fullNames = new ColumnWriter();
        ColumnWriter binaries = new ColumnWriter();
        for (Function function : functions) {
            int name = texts.idOf(function.name());
            kinds.code(Codes.FUNCTION_KINDS, function.kind());
            names.delta(name);
            fullNames.number((long) texts.idOf(function.fullName()) - name);
            binaries.number(function.binary());
        }
        return ColumnWriter.table(functions.size(), kinds, names, fullNames, binaries);
    }

    /** Returns how many functions there are. */
    static int readFunctions(ColumnReader table, List<String> texts, int binaryCount, StackTable.Builder into) {
        int rows = table.count(4);
        ColumnReader kinds = table.column();
        ColumnReader names = table.column();
        ColumnReader fullNames = table.column();
        ColumnReader binaries = table.column();
        for (int row = 0; row < rows; row++) {
            int name = ColumnReader.within(names.delta(), 0, texts.size());
            int fullName = ColumnReader.within(name + fullNames.number(), 0, texts.size());
            Function function = new Function(
                    kinds.code(Codes.FUNCTION_KINDS),
                    texts.get(name),
                    texts.get(fullName),
                    binaries.optionalIndex(binaryCount));
            if (into.function(function) != row) {
                throw new MalformedException("it lists a function twice");
            }
        }
        return rows;
    }

    static ColumnWriter writeFrames(List<StackFrame> frames, Texts texts) {
        ColumnWriter functions = new ColumnWriter();
        ColumnWriter addresses = new ColumnWriter();
        ColumnWriter flags = new ColumnWriter();
        ColumnWriter files = new ColumnWriter();
        ColumnWriter lines = new ColumnWriter();
        for (StackFrame frame : frames) {
            functions.delta(frame.function());
            addresses.delta(frame.address());
            flags.number((frame.inlined() ? INLINED : 0)
                    | (frame.inferred() ? INFERRED : 0)
                    | (frame.symbol() != null ? HAS_SYMBOL : 0));
            if (frame.symbol() != null) {
                flags.text(texts, frame.symbol());
            }
            files.text(texts, frame.file());
            lines.number(frame.line());
        }
        return ColumnWriter.table(frames.size(), functions, addresses, flags, files, lines);
    }

    /** Returns how many frames there are. */
    static int readFrames(ColumnReader table, List<String> texts, int functionCount, StackTable.Builder into) {
        int rows = table.count(5);
        ColumnReader functions = table.column();
        ColumnReader addresses = table.column();
        ColumnReader flags = table.column();
        ColumnReader files = table.column();
        ColumnReader lines = table.column();
        for (int row = 0; row < rows; row++) {
            int flag = flags.integer();
            into.addFrame(new StackFrame(
                    ColumnReader.within(functions.delta(), 0, functionCount),
                    addresses.delta(),
                    (flag & INLINED) != 0,
                    (flag & INFERRED) != 0,
                    files.optionalText(texts),
                    lines.integer(),
                    (flag & HAS_SYMBOL) != 0 ? flags.text(texts) : null));
        }
        return rows;
    }

    static ColumnWriter writeStacks(StackTable stacks) {
        ColumnWriter parents = new ColumnWriter();
        ColumnWriter frames = new ColumnWriter();
        for (int stack = 0; stack < stacks.size(); stack++) {
            parents.number((long) stack - stacks.parent(stack));
            frames.delta(stacks.frameId(stack));
        }
        return ColumnWriter.table(stacks.size(), parents, frames);
    }

    static void readStacks(ColumnReader table, int frameCount, StackTable.Builder into) {
        int rows = table.count(2);
        ColumnReader parents = table.column();
        ColumnReader frames = table.column();
        for (int stack = 0; stack < rows; stack++) {
            into.addStack(
                    ColumnReader.within(stack - parents.number(), StackTable.NONE, stack),
                    ColumnReader.within(frames.delta(), 0, frameCount));
        }
    }
}
