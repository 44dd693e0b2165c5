package offbox.viewer.source;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import offbox.annotate.Annotation;
import offbox.annotate.Charge;
import offbox.annotate.SourceFile;
import offbox.annotate.SourceLine;
import org.jspecify.annotations.Nullable;

/** Keeps the two tables on the same line: what is selected in one is marked and brought into sight in the other. */
final class LinkedCodeTables {
    final CodeTable source = CodeTable.ofSource(this::follow);
    final CodeTable instructions = CodeTable.ofInstructions(this::follow);

    /** The file that {@link #source} shows. */
    final ObjectProperty<@Nullable SourceFile> file = new SimpleObjectProperty<>();

    /** The line that the user is on, in either table. */
    final ObjectProperty<@Nullable SourceLine> place = new SimpleObjectProperty<>();

    private final Consumer<Charge.Callee> onFollow;
    private @Nullable Annotation annotation;
    private Map<String, List<CodeRow>> sourceRows = Map.of();

    LinkedCodeTables(Consumer<Charge.Callee> onFollow) {
        this.onFollow = onFollow;
        link(source, instructions);
        link(instructions, source);
    }

    /** Goes to the wanted line; without one, stays where it is if the function is the same, or finds the hottest. */
    void show(AnnotationRowSets sheets, @Nullable SourceLine wanted) {
        Annotation next = sheets.annotation();
        Annotation before = annotation;
        boolean same = before != null
                && before.analysis()
                        .functions()
                        .ref(before.function())
                        .equals(next.analysis().functions().ref(next.function()));
        SourceLine line = same && wanted == null ? place.get() : wanted;
        CodeRow instruction = same && wanted == null ? instructions.selected() : null;
        annotation = next;
        sourceRows = sheets.sources();
        place.set(null);
        instructions.show(sheets.instructions(), next);
        showFile(fileOf(next, line));
        if (instruction != null) {
            instructions.select(instructions.hottest(row -> row.key().equals(instruction.key())));
        } else if (line != null) {
            source.select(source.hottest(row -> line.equals(row.place())));
        }
        if (place.get() == null && instructions.selected() == null) {
            goToHottest();
        }
    }

    void goToHottest() {
        if (annotation == null) {
            return;
        }
        SourceFile best = null;
        Charge heat = Charge.NONE;
        for (SourceFile candidate : annotation.files()) {
            for (SourceFile.Line line : candidate.lines()) {
                if (best == null || Charge.BY_HEAT.compare(line.charge(), heat) > 0) {
                    best = candidate;
                    heat = line.charge();
                }
            }
        }
        if (best == null) {
            instructions.select(instructions.hottest(row -> row.kind() == CodeRow.Kind.INSTRUCTION));
        } else {
            choose(best);
        }
    }

    /** Shows a file of the function, at its hottest line. */
    void choose(SourceFile chosen) {
        if (!isOnShow(chosen.path())) {
            showFile(chosen);
        }
        source.view.getSelectionModel().clearSelection();
        source.select(source.hottest(row -> row.kind() == CodeRow.Kind.LINE));
    }

    /** The table that keys should go to. */
    CodeTable active() {
        return instructions.selected() != null || file.get() == null ? instructions : source;
    }

    private void link(CodeTable table, CodeTable other) {
        table.linked.bind(place);
        table.view.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> {
            if (row == null || annotation == null) {
                return;
            }
            SourceLine line = row.place();
            other.view.getSelectionModel().clearSelection();
            place.set(line);
            if (line != null) {
                if (!isOnShow(line.file())) {
                    showFile(fileOf(annotation, line));
                }
                other.reveal(other.hottest(candidate -> line.equals(candidate.place())));
            }
        });
    }

    private boolean isOnShow(String path) {
        return file.get() != null && file.get().path().equals(path);
    }

    private void showFile(@Nullable SourceFile shown) {
        Annotation present = Objects.requireNonNull(annotation);
        source.show(shown == null ? List.of() : sourceRows.getOrDefault(shown.path(), List.of()), present);
        file.set(shown);
    }

    private static @Nullable SourceFile fileOf(Annotation annotation, @Nullable SourceLine line) {
        return annotation.files().stream()
                .filter(candidate -> line != null && candidate.path().equals(line.file()))
                .findFirst()
                .orElse(annotation.files().isEmpty() ? null : annotation.files().get(0));
    }

    private void follow(CodeRow row) {
        if (row.target() != CodeRow.NO_ROW) {
            instructions.select(row.target());
        } else if (!row.charge().callees().isEmpty()) {
            onFollow.accept(row.charge().callees().get(0));
        }
    }
}
