package offbox.annotate.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import offbox.annotate.Annotation;
import offbox.annotate.Charge;
import offbox.annotate.Instruction;
import offbox.annotate.SourceFile;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Function;

/**
 * A function's lines and instructions on one side. Of many runs, the costs are the means.
 *
 * @param problems why text or code is missing
 */
public record MeanAnnotation(
        Function function,
        Binary binary,
        Charge charge,
        List<SourceFile> files,
        List<Annotation.Block> blocks,
        List<Diagnostic> problems) {

    /** Adds up the annotations of one function. It keeps nothing of their profiles. */
    static final class Sum {
        private final Function function;
        private final Binary binary;
        private final Map<String, SourceFile> files = new LinkedHashMap<>();
        private final Map<String, NavigableMap<Integer, SourceFile.Line>> lines = new HashMap<>();
        private final Map<Optional<String>, NavigableMap<Long, Instruction>> blocks = new LinkedHashMap<>();
        private final Set<Diagnostic> problems = new LinkedHashSet<>();
        private Charge charge = Charge.NONE;

        Sum(Function function, Binary binary) {
            this.function = function;
            this.binary = binary;
        }

        void add(Annotation annotation) {
            charge = plus(charge, annotation.charge());
            if (annotation.files().isEmpty()) {
                problems.add(annotation.whyNoLines());
            }
            if (annotation.codeProblem() != null) {
                problems.add(annotation.codeProblem());
            }
            for (SourceFile file : annotation.files()) {
                files.putIfAbsent(file.path(), file);
                NavigableMap<Integer, SourceFile.Line> known =
                        lines.computeIfAbsent(file.path(), path -> new TreeMap<>());
                file.lines()
                        .forEach(line -> known.merge(
                                line.number(),
                                line,
                                (old, more) -> new SourceFile.Line(
                                        old.number(),
                                        old.text(),
                                        old.hasCode() || more.hasCode(),
                                        plus(old.charge(), more.charge()))));
            }
            for (Annotation.Block block : annotation.blocks()) {
                NavigableMap<Long, Instruction> known =
                        blocks.computeIfAbsent(Optional.ofNullable(block.host()), host -> new TreeMap<>());
                block.instructions()
                        .forEach(one -> known.merge(
                                one.address(), one, (old, more) -> charged(old, plus(old.charge(), more.charge()))));
            }
        }

        MeanAnnotation mean(int runs) {
            List<SourceFile> meanFiles = new ArrayList<>();
            files.forEach((path, file) -> meanFiles.add(new SourceFile(
                    path,
                    file.found(),
                    Objects.requireNonNull(lines.get(path)).values().stream()
                            .map(line -> new SourceFile.Line(
                                    line.number(), line.text(), line.hasCode(), divided(line.charge(), runs)))
                            .toList(),
                    file.problem())));
            List<Annotation.Block> meanBlocks = new ArrayList<>();
            blocks.forEach((host, instructions) -> meanBlocks.add(new Annotation.Block(
                    host.orElse(null),
                    instructions.values().stream()
                            .map(one -> charged(one, divided(one.charge(), runs)))
                            .toList())));
            return new MeanAnnotation(
                    function, binary, divided(charge, runs), meanFiles, meanBlocks, List.copyOf(problems));
        }

        private static Instruction charged(Instruction one, Charge charge) {
            return new Instruction(one.address(), one.text(), one.target(), one.place(), one.origin(), charge);
        }

        private static Charge plus(Charge one, Charge other) {
            return new Charge(one.self() + other.self(), one.total() + other.total(), List.of());
        }

        private static Charge divided(Charge sum, int runs) {
            return new Charge((sum.self() + runs / 2) / runs, (sum.total() + runs / 2) / runs, List.of());
        }
    }
}
