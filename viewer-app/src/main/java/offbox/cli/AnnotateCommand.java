package offbox.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import offbox.analysis.Analysis;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.Annotation;
import offbox.annotate.Annotator;
import offbox.annotate.AssemblySyntax;
import offbox.annotate.SourceFile;
import offbox.cli.flags.BaselineCodeFlags;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.export.Captions;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.export.annotate.AnnotationRows;
import offbox.export.annotate.AnnotationText;
import offbox.load.input.LoadOptions.Detail;
import offbox.profile.Profile;

/** Prints a function's source and instructions with their costs. */
final class AnnotateCommand extends Command {
    private static final int MOST_SUGGESTIONS = 5;

    private final RecordingArgument recording = new RecordingArgument(options);
    private final Option function = options.word(
            "FUNCTION", "A short name for all its overloads, or a full one; NAME@BINARY picks one binary.");
    private final Option syntax =
            options.choice("--syntax", AssemblySyntax.values(), "How to spell x86 instructions; the default is intel.");
    private final Option sources = options.path("--source", "DIR", "A folder to search for source files.")
            .repeatable();
    private final Option format = options.format();
    private final QueryFlags queryFlags = new QueryFlags(options);
    private final BaselineCodeFlags baseline = new BaselineCodeFlags(options, recording);

    AnnotateCommand() {
        super(
                "Show a function's cost per source line and instruction.",
                "annotate perf.data parse_header",
                "annotate perf.data shop::Cart::total --source ~/shop --syntax att",
                "annotate perf.data memcpy@libc.so.6 --comm worker --format json",
                "annotate --baseline before.data after.data checksum --before-source old --after-source new");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Query query = queryFlags.query();
        Format chosen = format.choice(Format.TEXT);
        AssemblySyntax spelling = syntax.choice(AssemblySyntax.INTEL);
        if (baseline.isAskedFor()) {
            baseline.print(terminal, function.text(""), query, spelling, sources.paths(), chosen);
            return OK;
        }
        Annotator.Setup setup = setup(terminal);
        Profile profile = recording.load(terminal, Detail.SOURCE_LINES);
        Analysis analysis = QueryFlags.analyze(terminal, profile, query);
        List<Annotation> annotations = new ArrayList<>();
        try (Annotator annotator = new Annotator(profile, setup, terminal.progress())) {
            for (int id : functions(analysis)) {
                annotations.add(annotator.annotate(analysis, id, spelling, Map.of()));
            }
        }
        terminal.report(problems(annotations));
        if (chosen != Format.TEXT) {
            AnnotationRows.write(annotations, chosen, terminal.out());
            return OK;
        }
        terminal.println(Escape.terminal(recording.name() + ", " + Captions.of(analysis)));
        for (Annotation annotation : annotations) {
            AnnotationText.write(annotation, terminal.out());
        }
        return OK;
    }

    private Annotator.Setup setup(Terminal terminal) {
        for (Path folder : sources.paths()) {
            if (Files.notExists(folder)) {
                throw InputException.unreadable(folder, new NoSuchFileException(folder.toString()));
            }
        }
        return new Annotator.Setup(
                recording.path().toString().equals("-") ? null : recording.path(),
                recording.symbols.symbols(terminal),
                sources.paths(),
                terminal.environment());
    }

    /** Those of that name which have a cost, the costliest first. */
    private List<Integer> functions(Analysis analysis) {
        String name = function.text("");
        BitSet named = analysis.functions().findAll(FunctionRef.parse(name));
        List<CostRow> rows = new ArrayList<>(analysis.table(Dimension.SYMBOL));
        rows.removeIf(row -> row.function() == FunctionTable.NONE);
        rows.sort(Comparator.comparingLong(CostRow::total).reversed());
        List<Integer> sampled = rows.stream().map(CostRow::function).toList();
        if (named.isEmpty()) {
            throw new InputException("No stack passes through a function called " + name + ". "
                    + suggestion(analysis.functions(), sampled, name));
        }
        List<Integer> found =
                new ArrayList<>(sampled.stream().filter(named::get).toList());
        if (found.isEmpty()) {
            throw new InputException(name + " has no cost with these options; try fewer filters or another --event.");
        }
        found.removeIf(id -> !Annotator.canAnnotate(analysis, id));
        if (found.isEmpty()) {
            throw new InputException("The profile has only the name of " + name
                    + ", and no addresses. Annotate a function of a perf.data or of a saved .offbox profile.");
        }
        return found;
    }

    private static String suggestion(FunctionTable functions, List<Integer> sampled, String name) {
        String part = FunctionRef.parse(name).name().toLowerCase(Locale.ROOT);
        List<String> alike = sampled.stream()
                .map(id -> functions.get(id).name())
                .filter(other -> other.toLowerCase(Locale.ROOT).contains(part))
                .distinct()
                .limit(MOST_SUGGESTIONS)
                .toList();
        return alike.isEmpty() ? "offbox report lists the names." : "Did you mean " + String.join(" or ", alike) + "?";
    }

    private static List<Diagnostic> problems(List<Annotation> annotations) {
        Set<Diagnostic> problems = new LinkedHashSet<>();
        for (Annotation annotation : annotations) {
            if (annotation.files().isEmpty()) {
                problems.add(annotation.whyNoLines());
            }
            for (SourceFile file : annotation.files()) {
                if (file.problem() != null) {
                    problems.add(file.problem());
                }
            }
            if (annotation.codeProblem() != null) {
                problems.add(annotation.codeProblem());
            }
        }
        return List.copyOf(problems);
    }
}
