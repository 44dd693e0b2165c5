package offbox.profile;

import java.util.ArrayList;
import java.util.List;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** What a person has added to a profile: named views, and notes. */
public record Notebook(List<View> views, List<Note> notes) {
    public static final Notebook EMPTY = new Notebook(List.of(), List.of());

    /** A way to look at the profile, spelled as the options of the window's command line, which every release reads. */
    public record View(String name, List<String> arguments) {
        public View {
            arguments = List.copyOf(arguments);
        }
    }

    /**
     * A note on a function, or else on a time range.
     *
     * @param function as NAME@BINARY
     * @param fromNanos counted from the profile's start, like {@code toNanos}; both are 0 for a function
     */
    public record Note(String text, @Nullable String function, long fromNanos, long toNanos) {
        public Note withText(String changed) {
            return new Note(changed, function, fromNanos, toNanos);
        }

        /** What it is about: "parse_row", or "1.200 – 1.450 s". */
        public String subject() {
            if (function == null) {
                return Units.fixed((double) fromNanos / 1e9, 3) + " – " + Units.fixed((double) toNanos / 1e9, 3) + " s";
            }
            int binary = function.indexOf("@/") > 0 ? function.indexOf("@/") : function.lastIndexOf('@');
            return binary > 0 ? function.substring(0, binary) : function;
        }
    }

    public Notebook {
        views = List.copyOf(views);
        notes = List.copyOf(notes);
    }

    public boolean isEmpty() {
        return views.isEmpty() && notes.isEmpty();
    }

    /** It takes the place of a view of the same name. */
    public Notebook with(View view) {
        List<View> changed = new ArrayList<>(views);
        changed.removeIf(old -> old.name().equals(view.name()));
        changed.add(view);
        return new Notebook(changed, notes);
    }

    public Notebook without(View view) {
        return new Notebook(views.stream().filter(each -> !each.equals(view)).toList(), notes);
    }

    /** Changes a note, or adds it if {@code old} is not here. One without text is dropped. */
    public Notebook replacing(Note old, String text) {
        List<Note> changed = new ArrayList<>(notes);
        if (!changed.contains(old)) {
            changed.add(old);
        }
        changed.set(changed.indexOf(old), old.withText(text));
        changed.removeIf(note -> note.text().isBlank());
        return new Notebook(views, changed);
    }
}
