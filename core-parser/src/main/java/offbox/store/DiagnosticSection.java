package offbox.store;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;

/** The diagnostics of a saved profile. Version 1 has neither their shares nor their events. */
final class DiagnosticSection {
    private DiagnosticSection() {}

    static ColumnWriter write(List<Diagnostic> diagnostics, Texts texts) {
        ColumnWriter out = new ColumnWriter().number(diagnostics.size());
        for (Diagnostic diagnostic : diagnostics) {
            out.code(Codes.SEVERITIES, diagnostic.severity())
                    .code(Codes.TOPICS, diagnostic.topic())
                    .text(texts, diagnostic.message())
                    .text(texts, diagnostic.remedy())
                    .number(Double.doubleToLongBits(diagnostic.share()))
                    .number(diagnostic.events().size());
            for (int event : diagnostic.events()) {
                out.number(event);
            }
        }
        return out;
    }

    static List<Diagnostic> read(ColumnReader in, List<String> texts, long version, int eventCount) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            diagnostics.add(new Diagnostic(
                    in.code(Codes.SEVERITIES),
                    in.code(Codes.TOPICS),
                    in.text(texts),
                    in.optionalText(texts),
                    version == 1 ? 1 : Double.longBitsToDouble(in.number()),
                    version == 1 ? List.of() : readEvents(in, eventCount)));
        }
        return diagnostics;
    }

    private static List<Integer> readEvents(ColumnReader in, int eventCount) {
        List<Integer> events = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            events.add(in.index(eventCount));
        }
        return events;
    }
}
