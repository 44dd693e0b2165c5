package offbox.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.table.CostRow;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.sources.SymbolOptions;
import offbox.testing.Checkout;
import offbox.testing.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnnotatorTest {
    private static final Path EXAMPLE = Checkout.example("before.data");
    private static final SymbolOptions NO_HOST =
            new SymbolOptions(List.of(), null, List.of(), null, null, true, List.of());
    private static final Profile PROFILE = ProfileLoader.load(EXAMPLE, LoadOptions.of(NO_HOST), Progress.NONE);
    private static final Query SAMPLES = Query.DEFAULT.withCost(CostKind.SAMPLES);
    private static final Analysis ANALYSIS = new Analyzer(PROFILE).analyze(SAMPLES);

    @TempDir
    Path folder;

    @Test
    void everyLineCostsWhatTheReportSays() {
        try (Annotator annotator = annotator(EXAMPLE, NO_HOST)) {
            for (CostRow function : ANALYSIS.table(Dimension.SYMBOL)) {
                Annotation annotation = annotate(annotator, function.function());
                Set<String> lines = new HashSet<>();
                annotation
                        .files()
                        .forEach(file -> file.lines().stream()
                                .filter(line -> line.charge().total() > 0)
                                .forEach(line -> lines.add(file.path() + ":" + line.number() + " "
                                        + line.charge().self() + " "
                                        + line.charge().total())));

                assertThat(annotation.charge().self()).isEqualTo(function.self());
                assertThat(annotation.charge().total()).isEqualTo(function.total());
                assertThat(lines)
                        .isNotEmpty()
                        .isEqualTo(ANALYSIS.linesOf(function.function()).stream()
                                .map(row -> row.file() + ":" + row.line() + " " + row.self() + " " + row.total())
                                .collect(Collectors.toSet()));
            }
        }
    }

    @Test
    void anInstructionCountsEachSampleThatStoppedOnItOrPassedThroughItOnce() {
        try (Annotator annotator = annotator(EXAMPLE, NO_HOST)) {
            for (CostRow row : ANALYSIS.table(Dimension.SYMBOL)) {
                Map<Long, Long> self = new HashMap<>();
                Map<Long, Long> total = new HashMap<>();
                List<Instruction> instructions = instructions(annotate(annotator, row.function()));
                countSamples(row.function(), instructions, self, total);

                assertThat(total).isNotEmpty();
                for (Instruction instruction : instructions) {
                    assertThat(instruction.charge().self()).isEqualTo(self.getOrDefault(instruction.address(), 0L));
                    assertThat(instruction.charge().total()).isEqualTo(total.getOrDefault(instruction.address(), 0L));
                }
            }
        }
    }

    @Test
    void theCostOfACallLiesOnTheCallWhichNamesItsTarget() {
        Instruction hottest = instructions(annotate("parse_rule")).stream()
                .filter(instruction ->
                        instruction.charge().total() > instruction.charge().self())
                .findFirst()
                .orElseThrow();

        assertThat(hottest.text()).matches("call +0x\\p{XDigit}+ <next_token>");
        assertThat(hottest.charge().callees())
                .extracting(Charge.Callee::function)
                .containsExactly(id("next_token"));
    }

    @Test
    void inlinedCodeBelongsToTheLineThatHoldsItAndNamesItsOrigin() {
        Annotation annotation = annotate("blend_span");
        SourceFile.Line call = annotation.files().get(0).lines().get(13);
        long inlined = ANALYSIS.costOf(id("blend_pixel")).total();

        assertThat(call.text()).contains("blend_pixel(");
        assertThat(call.charge().callees()).containsExactly(new Charge.Callee(id("blend_pixel"), true, inlined));
        assertThat(instructions(annotation))
                .filteredOn(instruction -> instruction.origin() != null)
                .isNotEmpty()
                .allMatch(instruction -> instruction.place().line() == 14
                        && instruction.origin().brief().matches("blend_pixel render.c:[56]"));
    }

    @Test
    void anInlinedFunctionShowsItsOwnInstructionsInItsHost() {
        Annotation inlined = annotate("blend_pixel");

        assertThat(inlined.blocks()).extracting(Annotation.Block::host).containsExactly("blend_span");
        assertThat(instructions(inlined))
                .extracting(Instruction::address)
                .isEqualTo(instructions(annotate("blend_span")).stream()
                        .filter(instruction -> instruction.origin() != null)
                        .map(Instruction::address)
                        .toList());
    }

    @Test
    void withoutInlinedFramesTheHoldingLineHasTheirCost() {
        Analysis flat = ANALYSIS.analyzer().analyze(SAMPLES.withShape(Shape.DEFAULT.withInlined(false)));
        try (Annotator annotator = annotator(EXAMPLE, NO_HOST)) {
            Annotation annotation = annotator.annotate(flat, id("blend_span"), AssemblySyntax.INTEL, Map.of());

            assertThat(annotation.files().get(0).lines().get(13).charge().self())
                    .isEqualTo(annotate("blend_span")
                            .files()
                            .get(0)
                            .lines()
                            .get(13)
                            .charge()
                            .total());
        }
    }

    @Test
    void instructionsStartWhereObjdumpSaysTheyDo() throws IOException {
        Programs.run(folder, "tar", "-xjf", EXAMPLE + ".tar.bz2");
        String listing =
                Programs.run(folder, "sh", "-c", "objdump --no-show-raw-insn --disassemble=crc32 opt/*/*/*/elf");

        assertThat(instructions(annotate("crc32")))
                .extracting(instruction -> Long.toHexString(instruction.address()))
                .isEqualTo(listing.lines()
                        .filter(line -> line.matches(" +\\p{XDigit}+:\t.*"))
                        .map(line -> line.substring(0, line.indexOf(':')).strip())
                        .toList());
    }

    @Test
    void withoutCodeAndSourcesEveryNumberRemains() {
        Annotation full = annotate("blend_span");
        try (Annotator annotator = annotator(folder.resolve("saved.offbox"), NO_HOST)) {
            Annotation bare = annotate(annotator, id("blend_span"));

            assertThat(bare.codeProblem().message()).startsWith("The code of tiles was not found");
            assertThat(bare.files().get(0).problem().message()).startsWith("/opt/tiles/src/render.c was not found");
            assertThat(bare.files().get(0).lines())
                    .extracting(SourceFile.Line::charge)
                    .isEqualTo(full.files().get(0).lines().stream()
                            .map(SourceFile.Line::charge)
                            .filter(charge -> charge.total() > 0)
                            .toList());
            assertThat(instructions(bare))
                    .allMatch(instruction -> instruction.text() == null)
                    .extracting(Instruction::charge)
                    .isEqualTo(instructions(full).stream()
                            .map(Instruction::charge)
                            .filter(charge -> charge.total() > 0)
                            .toList());
        }
    }

    @Test
    void aSysrootHasSourcesAtTheirRecordedPaths() throws IOException {
        Path copy =
                Files.createDirectories(folder.resolve("root/opt/tiles/src")).resolve("render.c");
        Files.copy(Checkout.example("src/render.c"), copy);
        SymbolOptions sysroot =
                new SymbolOptions(List.of(), folder.resolve("root"), List.of(), null, null, false, List.of());
        try (Annotator annotator = annotator(EXAMPLE, sysroot)) {
            assertThat(annotate(annotator, id("blend_span")).files().get(0).found())
                    .isEqualTo(copy.toRealPath());
        }
    }

    private static void countSamples(
            int function, List<Instruction> code, Map<Long, Long> self, Map<Long, Long> total) {
        for (int sample = 0; sample < PROFILE.samples().size(); sample++) {
            Set<Long> passed = new HashSet<>();
            boolean atLeaf = true;
            for (StackFrame frame : PROFILE.stacks().framesOf(PROFILE.samples().stack(sample))) {
                if (frame.function() == function) {
                    long start = code.stream()
                            .mapToLong(Instruction::address)
                            .filter(address -> address <= frame.address())
                            .max()
                            .orElseThrow();
                    self.merge(start, atLeaf ? 1L : 0L, Long::sum);
                    passed.add(start);
                }
                atLeaf &= frame.inlined();
            }
            passed.forEach(start -> total.merge(start, 1L, Long::sum));
        }
    }

    static List<Instruction> instructions(Annotation annotation) {
        return annotation.blocks().stream()
                .flatMap(block -> block.instructions().stream())
                .toList();
    }

    private static int id(String name) {
        return ANALYSIS.functions().find(FunctionRef.parse(name));
    }

    private static Annotation annotate(String name) {
        try (Annotator annotator = annotator(EXAMPLE, NO_HOST)) {
            return annotate(annotator, id(name));
        }
    }

    private static Annotation annotate(Annotator annotator, int function) {
        return annotator.annotate(ANALYSIS, function, AssemblySyntax.INTEL, Map.of());
    }

    private static Annotator annotator(Path recording, SymbolOptions symbols) {
        return new Annotator(PROFILE, new Annotator.Setup(recording, symbols, List.of(), Map.of()), Progress.NONE);
    }
}
