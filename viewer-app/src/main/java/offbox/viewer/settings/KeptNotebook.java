package offbox.viewer.settings;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import offbox.profile.Notebook;
import offbox.profile.Profile;
import offbox.profile.SampleTable;

/**
 * A profile's views and notes, kept in the settings, since Offbox never writes to its inputs. They are filed under
 * what was recorded and not under its path, as the next recording is often a perf.data in the same place.
 */
public final class KeptNotebook {
    private static final int FIELDS_OF_NOTE = 4;

    private final Settings settings;
    private final Notebook saved;
    private final String key;

    public KeptNotebook(Settings settings, Profile profile) {
        this.settings = settings;
        saved = profile.notebook();
        SampleTable samples = profile.samples();
        long periods = 0;
        for (int row = 0; profile.isSummed() && row < samples.size(); row++) {
            periods = 31 * periods + samples.period(row);
        }
        // A file that comes back with a colleague's notes has another key, so that old changes do not hide them.
        String identity = profile.info().hostname() + " " + profile.startNanos() + " " + profile.endNanos() + " "
                + samples.size() + " " + periods + " " + saved;
        key = "notebook." + UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)) + ".";
    }

    /** As it was left, or else as the profile brought it. */
    public Notebook read() {
        if (!settings.flag(key + "changed", false)) {
            return saved;
        }
        List<Notebook.View> views = new ArrayList<>();
        for (String name : settings.texts(key + "view")) {
            views.add(new Notebook.View(name, settings.texts(key + "arguments." + (views.size() + 1))));
        }
        List<Notebook.Note> notes = new ArrayList<>();
        List<String> fields = settings.texts(key + "note");
        for (int at = 0; at + FIELDS_OF_NOTE <= fields.size(); at += FIELDS_OF_NOTE) {
            String function = fields.get(at + 1);
            long from = (long) settings.number(key + "note." + (at + 3), 0);
            long to = Math.max(from, (long) settings.number(key + "note." + (at + 4), 0));
            notes.add(new Notebook.Note(fields.get(at), function.isEmpty() ? null : function, from, to));
        }
        return new Notebook(views, notes);
    }

    public void write(Notebook notebook) {
        settings.set(key + "changed", true);
        List<Notebook.View> views = notebook.views();
        settings.setTexts(key + "view", views.stream().map(Notebook.View::name).toList());
        for (int index = 0; index < views.size(); index++) {
            settings.setTexts(key + "arguments." + (index + 1), views.get(index).arguments());
        }
        List<String> fields = new ArrayList<>();
        for (Notebook.Note note : notebook.notes()) {
            fields.addAll(List.of(
                    note.text(),
                    Objects.toString(note.function(), ""),
                    Long.toString(note.fromNanos()),
                    Long.toString(note.toNanos())));
        }
        settings.setTexts(key + "note", fields);
    }
}
