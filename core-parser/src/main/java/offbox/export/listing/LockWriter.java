package offbox.export.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import offbox.analysis.Analysis;
import offbox.analysis.causes.LockSummary;
import offbox.arch.syscalls.ArgumentDecoder;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.text.Units;

/** The locks that threads waited for, each with who waited and who held it. */
public final class LockWriter {
    /** For people, more functions than this on one side are summed up. */
    private static final int MOST_PARTIES = 5;

    private final Backtraces backtraces;
    private final boolean stacks;
    private final OutputStream out;

    private LockWriter(Backtraces backtraces, boolean stacks, OutputStream out) {
        this.backtraces = backtraces;
        this.stacks = stacks;
        this.out = out;
    }

    public static void write(
            Analysis analysis, List<LockSummary> locks, boolean stacks, Format format, OutputStream out)
            throws IOException {
        LockWriter writer = new LockWriter(new Backtraces(analysis, stacks, format, false), stacks, out);
        if (format == Format.TEXT) {
            writer.writeText(locks);
        } else {
            OutputField.write(writer.fields(locks), locks.size(), index -> index, format, out);
        }
    }

    private List<OutputField> fields(List<LockSummary> locks) {
        return List.of(
                OutputField.text("name", row -> locks.get(row).name()),
                OutputField.text(
                        "address", row -> ArgumentDecoder.hex(locks.get(row).address())),
                OutputField.number("pid", row -> locks.get(row).pid()),
                OutputField.text("kind", row -> locks.get(row).kind().label()),
                OutputField.number("waits", row -> locks.get(row).waits()),
                OutputField.number("total_ns", row -> locks.get(row).total()),
                OutputField.number("max_ns", row -> locks.get(row).max()),
                OutputField.of(
                        "waiters",
                        (table, row) -> table.nested(new Parties(locks.get(row).waiters()))),
                OutputField.of(
                        "holders",
                        (table, row) -> table.nested(new Parties(locks.get(row).holders()))));
    }

    private final class Parties implements TableWriter.Nested {
        private final List<LockSummary.Party> parties;

        Parties(List<LockSummary.Party> parties) {
            this.parties = parties;
        }

        @Override
        public String flat() {
            return parties.stream()
                    .map(party -> Escape.folded(party.symbol()) + " " + party.total())
                    .collect(Collectors.joining(";"));
        }

        @Override
        public void writeJson(JsonGenerator json, OutputStream stream) throws IOException {
            json.writeStartArray();
            for (LockSummary.Party party : parties) {
                json.writeStartObject();
                json.writeStringField("symbol", party.symbol().isEmpty() ? null : party.symbol());
                json.writeNumberField("total_ns", party.total());
                if (stacks) {
                    json.writeFieldName("frames");
                    backtraces.nested(party.stack()).writeJson(json, stream);
                }
                json.writeEndObject();
            }
            json.writeEndArray();
        }
    }

    private void writeText(List<LockSummary> locks) throws IOException {
        for (int index = 0; index < locks.size(); index++) {
            LockSummary lock = locks.get(index);
            boolean held = lock.kind().isContention();
            if (index == 0 || held != locks.get(index - 1).kind().isContention()) {
                line(
                        index == 0 ? "" : "\n",
                        held
                                ? "Contention: a thread waited while another held the lock"
                                : "No contention: a thread waited for a signal, mostly for work");
            }
            line(
                    "\n",
                    lock.label() + "  " + lock.kind().label() + " in pid " + lock.pid() + "  "
                            + Units.duration(lock.total()) + " in " + Units.count(lock.waits(), "wait")
                            + ", the longest " + Units.duration(lock.max()));
            writeParties("waited in", lock.waiters());
            writeParties(held ? "held by" : "signalled by", lock.holders());
        }
    }

    private void writeParties(String role, List<LockSummary.Party> parties) throws IOException {
        for (LockSummary.Party party : parties.subList(0, Math.min(MOST_PARTIES, parties.size()))) {
            party(
                    party.total(),
                    role + " " + (party.symbol().isEmpty() ? "code whose stack was not recorded" : party.symbol()));
            backtraces.writeText(party.stack(), out);
        }
        if (parties.size() > MOST_PARTIES) {
            party(
                    parties.stream()
                            .skip(MOST_PARTIES)
                            .mapToLong(LockSummary.Party::total)
                            .sum(),
                    role + " " + Units.count(parties.size() - MOST_PARTIES, "other function"));
        }
    }

    private void party(long nanos, String text) throws IOException {
        line("", String.format(Locale.ROOT, "%10s  %s", Units.duration(nanos), text));
    }

    private void line(String before, String text) throws IOException {
        out.write((before + Escape.terminal(text) + "\n").getBytes(UTF_8));
    }
}
