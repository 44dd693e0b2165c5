package offbox.annotate.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import offbox.analysis.query.Side;
import offbox.annotate.Annotation;
import offbox.annotate.Instruction;
import offbox.annotate.SourceFile;
import offbox.annotate.SourceLine;
import offbox.diagnostics.Diagnostic;
import offbox.sources.TargetPaths;
import org.jspecify.annotations.Nullable;

/** One function's source and instructions on both sides. */
public record CodeComparison(Aligned<MeanAnnotation> sides, List<PairedFile> files, List<PairedBlock> blocks) {

    /** One copy of the function's code; {@code host} is as in {@link Annotation.Block}. */
    public record PairedBlock(@Nullable String host, List<Aligned<Instruction>> instructions) {}

    /** Overloads pair up by their full names, and so does a function whose parameters changed. */
    public static List<CodeComparison> of(List<MeanAnnotation> before, List<MeanAnnotation> after) {
        return Aligned.byKey(before, after, side -> side.function().fullName()).stream()
                .map(CodeComparison::of)
                .toList();
    }

    private static CodeComparison of(Aligned<MeanAnnotation> sides) {
        MeanAnnotation before = sides.before();
        MeanAnnotation after = sides.after();
        boolean otherBuild = before != null && after != null && !isSameBuild(before, after);
        List<PairedFile> files = Aligned.byKey(
                        parts(before, MeanAnnotation::files),
                        parts(after, MeanAnnotation::files),
                        file -> TargetPaths.name(file.path()))
                .stream()
                .map(file -> PairedFile.of(file, otherBuild))
                .toList();
        Map<SourceLine, Integer> rowsBefore = rowsOfLines(files, Side.BEFORE);
        Map<SourceLine, Integer> rowsAfter = rowsOfLines(files, Side.AFTER);
        List<PairedBlock> blocks = new ArrayList<>();
        for (Aligned<Annotation.Block> block : Aligned.byKey(
                parts(before, MeanAnnotation::blocks),
                parts(after, MeanAnnotation::blocks),
                one -> String.valueOf(one.host()))) {
            List<Instruction> older = parts(block.before(), Annotation.Block::instructions);
            List<Instruction> newer = parts(block.after(), Annotation.Block::instructions);
            blocks.add(new PairedBlock(
                    block.either().host(),
                    new LinePartners(keys(older, rowsBefore, otherBuild ? "before" : ""), keys(newer, rowsAfter, ""))
                            .rows(older, newer)));
        }
        return new CodeComparison(sides, files, blocks);
    }

    /** What is missing on either side, and what that means for the pairs. */
    public List<Diagnostic> problems() {
        Set<Diagnostic> problems = new LinkedHashSet<>();
        for (Side side : Side.values()) {
            parts(sides.of(side), MeanAnnotation::problems).forEach(problem -> problems.add(side.attribute(problem)));
            for (SourceFile file : parts(sides.of(side), MeanAnnotation::files)) {
                if (file.problem() != null) {
                    problems.add(side.attribute(Diagnostic.warning(
                            Diagnostic.Topic.SYMBOLS,
                            file.problem().message(),
                            "Give the folder with the sources that were built: --" + side.label() + "-source DIR.")));
                }
            }
        }
        files.stream().map(PairedFile::problem).filter(Objects::nonNull).forEach(problems::add);
        return List.copyOf(problems);
    }

    private static boolean isSameBuild(MeanAnnotation before, MeanAnnotation after) {
        return Objects.equals(
                        before.binary().recorded().buildId(),
                        after.binary().recorded().buildId())
                && (after.binary().recorded().buildId() != null
                        || before.binary().equals(after.binary()));
    }

    /** Registers and addresses differ between builds, so an instruction goes by its mnemonic and its line. */
    private static List<String> keys(List<Instruction> instructions, Map<SourceLine, Integer> rows, String build) {
        return instructions.stream()
                .map(one -> one.text() == null
                        ? build + one.address()
                        : one.text().split(" ", 2)[0] + " " + rows.get(one.place()))
                .toList();
    }

    private static Map<SourceLine, Integer> rowsOfLines(List<PairedFile> files, Side side) {
        Map<SourceLine, Integer> rows = new HashMap<>();
        int row = 0;
        for (PairedFile paired : files) {
            SourceFile file = paired.file().of(side);
            for (Aligned<SourceFile.Line> lines : paired.lines()) {
                SourceFile.Line line = lines.of(side);
                row++;
                if (file != null && line != null) {
                    rows.put(new SourceLine(file.path(), line.number()), row);
                }
            }
        }
        return rows;
    }

    private static <T, P> List<P> parts(@Nullable T whole, Function<T, List<P>> parts) {
        return whole == null ? List.of() : parts.apply(whole);
    }
}
