package offbox.viewer.overview;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import offbox.analysis.query.Flaws;
import offbox.diagnostics.Diagnostic;
import offbox.export.Escape;
import offbox.profile.Profile;
import offbox.profile.StackQuality;
import offbox.text.Units;
import offbox.viewer.symbols.Remedy;
import offbox.viewer.theme.Palette;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.CommandLineBox;
import offbox.viewer.widgets.DiagnosticView;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.Labels;

/** The parts of the overview that no filter changes. */
final class SummaryPanels {
    private static final int DIAGNOSTICS_AT_FIRST = 3;
    private static final int DIAGNOSTICS_AT_A_TIME = 30;
    private static final int LONGEST_COMMAND = 2000;

    final HBox figures = new HBox();
    final VBox warnings = new VBox();
    final VBox notes = new VBox();
    final VBox recording = new VBox();
    final LinkList contents = new LinkList("Events");
    final LinkList qualities = new LinkList("Stacks");

    private final OverviewModel model;

    SummaryPanels(OverviewModel model) {
        this.model = model;
        figures.getStyleClass().add("figures");
        warnings.getStyleClass().add("panel");
        notes.getStyleClass().add("panel");
        recording.getStyleClass().add("panel");
        recording.setMinWidth(0);
    }

    void show(RecordingSummary summary, String file, Palette palette) {
        Profile profile = summary.analyzer.profile();
        figures.getChildren().clear();
        summary.figures.forEach((name, value) -> {
            VBox figure = new VBox(Labels.of(name, "muted", "small-text"), Labels.of(value, "figure-value"));
            figure.getStyleClass().addAll("panel", "figure");
            HBox.setHgrow(figure, Priority.ALWAYS);
            figures.getChildren().add(figure);
        });
        Map<Boolean, List<Diagnostic>> grave = Flaws.of(profile).stream()
                .collect(Collectors.partitioningBy(each -> each.severity() == Diagnostic.Severity.WARNING));
        showDiagnostics(warnings, grave.getOrDefault(true, List.of()), DIAGNOSTICS_AT_FIRST);
        showDiagnostics(notes, grave.getOrDefault(false, List.of()), DIAGNOSTICS_AT_FIRST);
        Facts facts = new Facts().add("File", file);
        summary.facts.forEach(facts::add);
        recording.getChildren().setAll(Labels.of("Recording", "strong"), facts);
        String command = Escape.shell(profile.info().commandLine());
        if (command.length() > LONGEST_COMMAND) {
            recording.getChildren().add(Labels.wrapping(command.substring(0, LONGEST_COMMAND) + "…", "mono"));
        } else if (!command.isEmpty()) {
            recording.getChildren().add(new CommandLineBox(command));
        }
        contents.show(summary.contents.size(), "", "No event has any samples.", (row, index) -> {
            RecordingSummary.Content content = summary.contents.get(index);
            row.show(content.name(), content.amount(), () -> model.openCost(content.measure()))
                    .name
                    .show(content.name(), null, "", false);
        });
        showQualities(summary, palette);
    }

    private void showQualities(RecordingSummary summary, Palette palette) {
        Labels.show(qualities, !summary.qualities.isEmpty());
        List<Map.Entry<StackQuality, Long>> entries = List.copyOf(summary.qualities.entrySet());
        qualities.show(entries.size(), "samples", "", (row, index) -> {
            Map.Entry<StackQuality, Long> entry = entries.get(index);
            StackQuality quality = entry.getKey();
            row.show(describe(quality), Units.count(entry.getValue()), () -> model.openQuality(quality))
                    .share(entry.getValue(), summary.samples(), summary.samples())
                    .name
                    .show(describe(quality), colour(quality, palette), "", false);
        });
    }

    private void showDiagnostics(VBox panel, List<Diagnostic> all, int limit) {
        // A link to one more would take that one's room.
        int shown = all.size() == limit + 1 ? all.size() : limit;
        Labels.show(panel, !all.isEmpty());
        panel.getChildren().setAll(all.stream().limit(shown).map(this::row).toList());
        if (all.size() > shown) {
            String more = "Show " + Math.min(DIAGNOSTICS_AT_A_TIME, all.size() - shown) + " more";
            panel.getChildren()
                    .add(Buttons.link(more, () -> showDiagnostics(panel, all, shown + DIAGNOSTICS_AT_A_TIME)));
        }
    }

    private Node row(Diagnostic diagnostic) {
        DiagnosticView text = Remedy.view(model.state, diagnostic);
        HBox.setHgrow(text, Priority.ALWAYS);
        String place = switch (diagnostic.topic()) {
            case SYMBOLS -> "Open Symbols";
            case STACKS -> "Show the stacks";
            case RECORDING, PERIODS -> "Show over time";
        };
        var link = Buttons.link(place, () -> model.openDiagnostic(diagnostic));
        link.getStyleClass().add("place");
        HBox row = new HBox(text, link);
        row.getStyleClass().add("diagnostic");
        return row;
    }

    private static String describe(StackQuality quality) {
        return switch (quality) {
            case COMPLETE -> "Complete";
            case REPAIRED -> "Repaired";
            case GAPS -> "With gaps: callers may be missing";
            case CUT -> "Cut: deeper than was recorded";
            case STOPPED -> "Stopped: no unwind data";
            case RECORDED -> "As they were recorded";
        };
    }

    private static Color colour(StackQuality quality, Palette palette) {
        return switch (quality) {
            case COMPLETE -> palette.success();
            case REPAIRED -> palette.accent();
            case GAPS -> palette.accent().interpolate(palette.danger(), 0.5);
            case CUT -> palette.warning();
            case STOPPED -> palette.danger();
            case RECORDED -> palette.mutedText();
        };
    }
}
