package offbox.viewer.intervals;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.Activity;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A row for each group of intervals. Choosing a row selects its longest, and a double click lists them all. */
abstract class GroupTable<R> implements IntervalListing {
    /** What a table needs of the pane around it. */
    record Host(RecordingState state, IntervalData data, Runnable refresh, Runnable listEach) {}

    /** @param cause what most of a group of waits went to in the end, or "" */
    record Line<R>(R group, double share, String cause) {}

    final RecordingState state;
    final IntervalData data;
    private final Host host;
    private final TableView<Line<R>> view;
    private final LatestJob job = new LatestJob();

    /** @param columns one of them is called "Total" */
    GroupTable(Host host, String name, List<Column<Line<R>>> columns) {
        this.host = host;
        state = host.state();
        data = host.data();
        view = Tables.table(name, columns);
        view.setId("call-statistics");
        Tables.sortDescending(
                view,
                view.getColumns().stream().map(TableColumn::getText).toList().indexOf("Total"));
        Tables.sortInBackground(view, host.refresh());
        Tables.setMenuItems(view, this::menuItems);
        view.getSelectionModel().selectedItemProperty().addListener((property, old, line) -> {
            if (line != null) {
                data.selectIn(state, longest(line.group()));
            }
        });
        view.setRowFactory(table -> {
            TableRow<Line<R>> row = new TableRow<>();
            row.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2 && !row.isEmpty()) {
                    listSelected();
                }
            });
            return row;
        });
        view.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                listSelected();
            }
        });
    }

    /** Runs in the background. */
    abstract List<R> groups(SelectedIntervals rows, Query query);

    /** The causes of these groups, if they are waits. Runs in the background. */
    Function<R, @Nullable String> causes(Query query) {
        return group -> null;
    }

    abstract long total(R group);

    /** A row of the intervals' table. */
    abstract int longest(R group);

    /** The query that keeps only these groups. */
    abstract Query keeping(Query query, List<R> groups);

    /** For the context menu, while some groups are selected. */
    List<MenuItem> ownItems(List<R> groups) {
        return List.of();
    }

    /** Comes before the order that the user chose. */
    int rank(R group) {
        return 0;
    }

    /** What to say in place of rows, although some intervals pass the filters. */
    Node whyEmpty() {
        return new Label();
    }

    static <R> Column<Line<R>> shareColumn() {
        return Column.<Line<R>>share("Share", Line::share);
    }

    /** A regular expression for just these texts. */
    static String anyOf(Collection<String> texts) {
        return texts.stream()
                .sorted()
                .map(text -> "^" + MyCode.literally(text) + "$")
                .collect(Collectors.joining("|"));
    }

    /** It is hidden where nothing could fill it. */
    static <R> Column<Line<R>> causeColumn(IntervalData data) {
        Column<Line<R>> column =
                Column.<Line<R>>text("Mostly because", Line::cause).width(240).grow();
        return data.table().labels().has(LabelKeys.WAKER) ? column : column.hidden();
    }

    @Override
    public final TableView<Line<R>> view() {
        return view;
    }

    @Override
    public final void show(SelectedIntervals rows, Query query) {
        Comparator<Line<R>> order =
                Comparator.<Line<R>>comparingInt(line -> rank(line.group())).thenComparing(Tables.order(view));
        job.submit(
                () -> {
                    List<R> groups = groups(rows, query);
                    Function<R, @Nullable String> causes =
                            data.table().labels().has(LabelKeys.WAKER) ? causes(query) : group -> null;
                    long all = rows.totalLength();
                    return groups.stream()
                            .map(group -> new Line<>(
                                    group,
                                    Units.share(total(group), all),
                                    Objects.requireNonNullElse(causes.apply(group), "")))
                            .sorted(order)
                            .toList();
                },
                lines -> {
                    if (rows.size() > 0) {
                        view.setPlaceholder(whyEmpty());
                    }
                    Tables.setRows(view, lines);
                });
    }

    private List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>();
        if (!selected().isEmpty()) {
            items.add(Buttons.item("List these " + data.kind().noun() + "s", this::listSelected));
            items.addAll(ownItems(selected()));
            state.causes().ways().forEach((name, way) -> items.add(Buttons.item(name + " of the longest", way)));
        }
        return items;
    }

    private void listSelected() {
        List<R> groups = selected();
        if (!groups.isEmpty()) {
            state.update(query -> keeping(query, groups));
            host.listEach().run();
        }
    }

    private List<R> selected() {
        return view.getSelectionModel().getSelectedItems().stream()
                .map(Line::group)
                .toList();
    }

    /** Says that no interval in sight has a label, and how to record it if none at all has. */
    final Node unlabelled(LabelKey key, String what) {
        Label reason = Labels.of("None of these " + data.kind().noun() + "s is known to be on " + what + ".", "muted");
        if (data.table().labels().has(key) || data.profile().syscalls().size() > 0) {
            return reason;
        }
        return new EmptyState(
                        Feather.CLOCK,
                        "No system calls were recorded",
                        "They tell whether a wait was on " + what + ". Record with:")
                .command(Activity.offboxCommand(Activity.values()));
    }
}
