package offbox.viewer.intervals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import javafx.scene.Node;
import javafx.scene.shape.Line;
import offbox.analysis.causes.TargetSummary;
import offbox.analysis.findings.UsualCauses;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.text.Units;
import offbox.viewer.table.Column;
import org.jspecify.annotations.Nullable;

/** A row for each file, socket or pipe. */
final class TargetTable extends GroupTable<TargetSummary> {
    TargetTable(Host host) {
        super(host, host.data().kind().title() + "s by target", columns(host.data()));
    }

    private static List<Column<Line<TargetSummary>>> columns(IntervalData data) {
        boolean waits = data.kind() == IntervalKind.WAIT;
        Column<Line<TargetSummary>> target = Column.<Line<TargetSummary>>text(
                        "Target", line -> line.group().target())
                .width(200);
        List<Column<Line<TargetSummary>>> columns = new ArrayList<>(List.of(
                waits ? target : target.grow(),
                Column.<Line<TargetSummary>>number(
                                Units.capitalized(data.kind().noun()) + "s",
                                line -> line.group().count(),
                                Units::count)
                        .width(68),
                IntervalColumns.<Line<TargetSummary>>duration(
                        "Total", line -> line.group().total()),
                GroupTable.<TargetSummary>shareColumn(),
                IntervalColumns.<Line<TargetSummary>>duration(
                        "Max", line -> line.group().max())));
        if (waits) {
            columns.add(causeColumn(data));
        } else {
            columns.add(bytes("Read", TargetSummary::bytesRead));
            columns.add(bytes("Written", TargetSummary::bytesWritten));
            columns.add(Column.<Line<TargetSummary>>text(
                            "Slowest",
                            line -> (data.table().name(line.group().longest()) + " in "
                                            + data.caller(line.group().longest()))
                                    .replaceFirst(" in $", ""))
                    .width(180));
        }
        return columns;
    }

    private static Column<Line<TargetSummary>> bytes(String title, ToLongFunction<TargetSummary> bytes) {
        return Column.<Line<TargetSummary>>number(
                        title, line -> bytes.applyAsLong(line.group()), count -> count == 0 ? "" : Units.bytes(count))
                .width(80);
    }

    @Override
    List<TargetSummary> groups(SelectedIntervals rows, Query query) {
        return TargetSummary.of(rows);
    }

    @Override
    Function<TargetSummary, @Nullable String> causes(Query query) {
        LabelColumn targets = data.table().label(LabelKeys.TARGET);
        Map<Object, String> causes = UsualCauses.of(data.analyzer(), query, TableLayout.BY_TARGET, targets::code);
        return group -> causes.get(targets.code(group.longest()));
    }

    @Override
    long total(TargetSummary group) {
        return group.total();
    }

    @Override
    int longest(TargetSummary group) {
        return group.longest();
    }

    @Override
    Query keeping(Query query, List<TargetSummary> groups) {
        return query.withLabel(
                LabelKeys.TARGET,
                Set.of(anyOf(groups.stream().map(TargetSummary::target).toList())));
    }

    @Override
    Node whyEmpty() {
        return unlabelled(LabelKeys.TARGET, "a file or a socket");
    }
}
