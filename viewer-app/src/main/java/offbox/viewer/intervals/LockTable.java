package offbox.viewer.intervals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.shape.Line;
import offbox.analysis.causes.LockSummary;
import offbox.analysis.findings.UsualCauses;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.arch.syscalls.ArgumentDecoder;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.causes.OwnCode;
import offbox.text.Units;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.Selection;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Halves;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;

/** A row for each lock, contention first. Beside it stand those who held the chosen lock and those who waited. */
final class LockTable extends GroupTable<LockSummary> {
    private record Role(String title, LockSummary.Party party) {}

    private final TableView<Role> roles = Tables.table(
            "Holders and waiters",
            List.of(
                    Column.<Role>text("Role", Role::title).styled("muted").width(84),
                    Column.<Role>text("Function", role -> nameOf(role.party()))
                            .width(96)
                            .grow(),
                    IntervalColumns.<Role>duration("Time", role -> role.party().total())));
    private final Label cause = Labels.wrapping("", "small-text");
    private final Halves halves;

    LockTable(Host host) {
        super(
                host,
                "Waits by lock",
                List.of(
                        Column.<Line<LockSummary>>text(
                                        "Lock", line -> line.group().label())
                                .width(124)
                                .grow(),
                        Column.<Line<LockSummary>>text(
                                        "Kind", line -> line.group().kind().label())
                                .styled("muted")
                                .width(80),
                        Column.<Line<LockSummary>>number(
                                        "Waits", line -> line.group().waits(), Units::count)
                                .width(64),
                        IntervalColumns.<Line<LockSummary>>duration(
                                "Total", line -> line.group().total()),
                        IntervalColumns.<Line<LockSummary>>duration(
                                "Max", line -> line.group().max()),
                        Column.<Line<LockSummary>>text(
                                        "Held most by",
                                        line -> line.group().kind().isContention()
                                                        && !line.group()
                                                                .holders()
                                                                .isEmpty()
                                                ? nameOf(line.group().holders().get(0))
                                                : "")
                                .width(116)
                                .grow(),
                        Column.<Line<LockSummary>>text(
                                        "Address",
                                        line -> ArgumentDecoder.hex(line.group().address()))
                                .styled("mono")
                                .width(140)
                                .hidden(),
                        Column.<Line<LockSummary>>number(
                                        "Process", line -> line.group().pid(), Long::toString)
                                .hidden()));
        roles.setId("lock-roles");
        roles.getColumns().forEach(column -> column.setSortable(false));
        roles.setTableMenuButtonVisible(false);
        Tables.setMenuItems(roles, () -> FunctionMenu.items(state, roles));
        roles.getSelectionModel().selectedItemProperty().addListener((property, old, role) -> {
            if (role != null && data.analyzer().equals(state.analyzer())) {
                state.select(Selection.ofCaller(
                        data.profile(),
                        OwnCode.partOf(data.profile(), role.party().stack()),
                        null));
            }
        });
        view().getSelectionModel().selectedItemProperty().addListener((property, old, line) -> showRoles());
        view().itemsProperty().addListener((property, old, lines) -> showRoles());
        cause.setPadding(new Insets(Spacing.S));
        BorderPane parties = new BorderPane(roles);
        parties.setBottom(cause);
        parties.setMinSize(0, 0);
        halves = new Halves(view(), parties);
        halves.setDividerPositions(0.65);
    }

    private void showRoles() {
        Line<LockSummary> chosen = view().getSelectionModel().getSelectedItem();
        List<Role> parties = new ArrayList<>();
        Labels.show(cause, false);
        if (!view().getItems().isEmpty()) {
            Line<LockSummary> line = chosen != null ? chosen : view().getItems().get(0);
            LockSummary lock = line.group();
            cause.setText("Threads waited mostly because " + line.cause() + ".");
            Labels.show(cause, !line.cause().isEmpty());
            lock.holders()
                    .forEach(party ->
                            parties.add(new Role(lock.kind().isContention() ? "held by" : "signalled by", party)));
            lock.waiters().forEach(party -> parties.add(new Role("waited in", party)));
            roles.getColumns().get(1).setText("Of " + lock.label());
        }
        Tables.setRows(roles, parties);
    }

    private static String nameOf(LockSummary.Party party) {
        return party.symbol().isEmpty() ? "(no stack)" : party.symbol();
    }

    @Override
    public Node node() {
        return halves;
    }

    @Override
    List<LockSummary> groups(SelectedIntervals rows, Query query) {
        return LockSummary.of(data.analyzer(), query);
    }

    @Override
    Function<LockSummary, @Nullable String> causes(Query query) {
        LabelColumn addresses = data.table().label(LabelKeys.LOCK_ADDRESS);
        IntFunction<List<Number>> lockOf = row ->
                List.of(data.profile().threads().get(data.table().thread(row)).pid(), addresses.number(row));
        Map<Object, String> causes = UsualCauses.of(data.analyzer(), query, TableLayout.BY_LOCK, lockOf);
        return lock -> causes.get(lockOf.apply(lock.longest()));
    }

    @Override
    long total(LockSummary lock) {
        return lock.total();
    }

    @Override
    int longest(LockSummary lock) {
        return lock.longest();
    }

    @Override
    int rank(LockSummary lock) {
        return lock.kind().isContention() ? 0 : 1;
    }

    @Override
    Query keeping(Query query, List<LockSummary> locks) {
        return query.withLabel(
                LabelKeys.LOCK, locks.stream().map(LockSummary::label).collect(Collectors.toSet()));
    }

    @Override
    Node whyEmpty() {
        return unlabelled(LabelKeys.LOCK, "a lock");
    }
}
