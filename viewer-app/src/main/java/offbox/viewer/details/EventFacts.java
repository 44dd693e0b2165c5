package offbox.viewer.details;

import offbox.analysis.intervals.IntervalText;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.profile.Event;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.text.Units;
import offbox.viewer.state.Selection;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.Labels;

/** The facts about one interval or one sample. */
final class EventFacts {
    private EventFacts() {}

    static Facts ofInterval(Profile profile, IntervalKind kind, int row) {
        IntervalTable table = profile.intervals(kind);
        IntervalText text = IntervalText.of(profile, kind);
        Facts facts = new Facts()
                .add(Units.capitalized(kind.noun()), Labels.wrapping(text.headline(row), "mono"))
                .add("Duration", (text.duration(row) + " " + table.extent(row).remark()).strip());
        text.facts(row).forEach(facts::add);
        return addMoment(facts, profile, table.start(row), table.thread(row));
    }

    static Facts ofStretch(Profile profile, Selection.Stretch stretch) {
        return addMoment(new Facts(), profile, stretch.range().start(profile), stretch.thread());
    }

    static Facts ofSample(Profile profile, int row) {
        SampleTable samples = profile.samples();
        Event event = profile.events().get(samples.event(row));
        Facts facts =
                addMoment(new Facts().add("Event", event.name()), profile, samples.time(row), samples.thread(row));
        String format = event.format();
        if (format == null) {
            return facts.add("Stack", samples.quality(row).phrase());
        }
        for (TracepointFormat.Value field : TracepointFormat.parse(format)
                .decode(samples.payload(row).withOrder(profile.info().byteOrder()))) {
            facts.add(field.name(), field.text());
        }
        return facts;
    }

    private static Facts addMoment(Facts facts, Profile profile, long time, int threadIndex) {
        RecordedThread thread = profile.threads().get(threadIndex);
        return facts.add("At", Units.fixed((double) (time - profile.startNanos()) / 1e9, 6) + " s")
                .add("Thread", thread.name() + " " + thread.tid());
    }
}
