package offbox.load.spans;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import offbox.load.causes.ProcessFacts;
import offbox.load.waiting.Trace;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import org.junit.jupiter.api.Test;

class SpanPairingTest {
    private final Trace trace = new Trace().in(1);

    @Test
    void spansNestAndRecurse() {
        trace.at("main;walk").call(10, "walk").at("main;walk;walk").call(20, "walk");
        trace.at("main;walk;walk;visit").call(30, "visit").returnFrom(35, "visit");
        trace.returnFrom(40, "walk").returnFrom(60, "walk");

        assertThat(spans(trace.load()))
                .containsExactly("walk 10+50 WHOLE at 0", "walk 20+20 WHOLE at 1", "visit 30+5 WHOLE at 2");
    }

    @Test
    void eachThreadPairsItsOwn() {
        trace.at("main;serve")
                .call(10, "serve")
                .in(2)
                .call(20, "serve")
                .in(1)
                .returnFrom(30, "serve")
                .in(2)
                .returnFrom(70, "serve");

        assertThat(spans(trace.load())).containsExactly("serve 10+20 WHOLE at 0", "serve 20+50 WHOLE at 0");
    }

    @Test
    void aSpanAtEitherEndOfTheRecordingHasNoDuration() {
        trace.at("main;serve").returnFrom(10, "serve").call(20, "serve").tick(50);

        assertThat(spans(trace.load())).containsExactly("serve 10+0 EXIT_ONLY at 0", "serve 20+30 UNFINISHED at 0");
    }

    @Test
    void aCallThatALongjmpLeftIsNotEndedByTheNextOnesReturn() {
        trace.at("main;serve")
                .call(10, "serve")
                .call(20, "serve")
                .returnFrom(25, "serve")
                .tick(90);

        assertThat(spans(trace.load())).containsExactly("serve 10+0 ENTRY_ONLY at 0", "serve 20+5 WHOLE at 0");
    }

    @Test
    void noSpanReachesAcrossLostRecords() {
        trace.at("main;serve").call(10, "serve").tick(15).lost(20).returnFrom(30, "serve");

        assertThat(spans(trace.load())).containsExactly("serve 10+0 ENTRY_ONLY at 0", "serve 30+0 EXIT_ONLY at 0");
    }

    @Test
    void theRecordersNotesGiveTheNameThatAProbeCannotSpell() {
        trace.at("main;sell").call(10, "Shop_sell").returnFrom(30, "Shop_sell");

        Profile profile = trace.load(new ProcessFacts() {
            @Override
            public Map<String, String> spanNames() {
                return Map.of("Shop_sell", "Shop::sell");
            }
        });

        assertThat(spans(profile)).containsExactly("Shop::sell 10+20 WHOLE at 0");
    }

    private static List<String> spans(Profile profile) {
        IntervalTable spans = profile.spans();
        return IntStream.range(0, spans.size())
                .mapToObj(row -> "%s %d+%d %s at %d"
                        .formatted(
                                spans.name(row),
                                spans.start(row),
                                spans.length(row),
                                spans.extent(row),
                                spans.label(LabelKeys.SPAN_DEPTH).number(row)))
                .toList();
    }
}
