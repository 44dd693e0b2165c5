package offbox.viewer.flamechart;

import java.util.LinkedHashMap;
import java.util.Map;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.text.Units;
import offbox.viewer.state.Selection;
import offbox.viewer.timeline.HoverText;
import org.jspecify.annotations.Nullable;

/** The box under the pointer. */
record ChartHit(ChartPicture picture, int lineNumber, ChartLine line, int pixel) {
    static @Nullable ChartHit at(ChartPicture picture, int lineNumber, long time) {
        ChartLine line = picture.line(lineNumber);
        int pixel = picture.pixelAt(time);
        boolean filled = line != null && pixel >= 0 && pixel < line.ids.length && line.ids[pixel] != ChartLine.EMPTY;
        return line != null && filled ? new ChartHit(picture, lineNumber, line, pixel) : null;
    }

    int function() {
        return line.lane == null ? picture.stacks.tree.function(line.ids[pixel]) : FunctionTable.NONE;
    }

    /** Of an interval all of it; of a frame the part in view. */
    TimeRange range() {
        Selection.Interval interval = interval();
        if (interval != null) {
            IntervalTable table = profile().intervals(interval.kind());
            return TimeRange.onClock(profile(), table.start(interval.row()), table.end(interval.row()));
        }
        ChartLine.Run run = line.runAt(pixel);
        return new TimeRange(picture.time(run.from()), picture.time(run.to()));
    }

    Selection selection() {
        Selection.Interval interval = interval();
        if (interval != null) {
            return Selection.ofInterval(profile(), interval.kind(), interval.row());
        }
        Moment moment = moment();
        if (moment.row == Moment.NO_ROW) {
            return Selection.ofFunction(function());
        }
        return (moment.table == null
                        ? Selection.ofSample(profile(), moment.row)
                        : Selection.ofInterval(profile(), moment.table.kind(), moment.row))
                .withFunction(function());
    }

    HoverText text() {
        Selection.Interval interval = interval();
        if (interval != null) {
            return HoverText.ofInterval(picture.stacks.key.analyzer(), interval, picture.request.axis());
        }
        TimeRange range = range();
        ChartLine.Run run = line.runAt(pixel);
        boolean cut = picture.request.axis().isZoomed() && (run.from() == 0 || run.to() == line.ids.length);
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("From", picture.request.axis().label(range.fromNanos()));
        facts.put(cut ? "In view for" : "For", "about " + Units.duration(range.toNanos() - range.fromNanos()));
        facts.put("Binary", picture.stacks.tree.functions().binaryName(function()));
        return new HoverText(picture.stacks.tree.name(line.ids[pixel]), facts);
    }

    /** The span, call or wait that the box itself stands for. */
    Selection.@Nullable Interval interval() {
        if (line.lane != null) {
            return new Selection.Interval(line.lane.kind(), line.ids[pixel]);
        }
        Moment moment = moment();
        return moment.table != null && picture.stacks.namesInterval(line.ids[pixel])
                ? new Selection.Interval(moment.table.kind(), moment.row)
                : null;
    }

    private Moment moment() {
        Moment moment = picture.momentOf(line.section);
        moment.find(picture.clockAt(pixel));
        return moment;
    }

    private Profile profile() {
        return picture.stacks.profile;
    }
}
