package offbox.store;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.MalformedException;
import offbox.profile.Notebook;

/** The named views and the notes of a saved profile. */
final class NotebookSection {
    private NotebookSection() {}

    static ColumnWriter write(Notebook notebook, Texts texts) {
        ColumnWriter out = new ColumnWriter().number(notebook.views().size());
        for (Notebook.View view : notebook.views()) {
            out.text(texts, view.name()).number(view.arguments().size());
            view.arguments().forEach(argument -> out.text(texts, argument));
        }
        out.number(notebook.notes().size());
        for (Notebook.Note note : notebook.notes()) {
            out.text(texts, note.text())
                    .text(texts, note.function())
                    .number(note.fromNanos())
                    .number(note.toNanos());
        }
        return out;
    }

    static Notebook read(ColumnReader in, List<String> texts) {
        List<Notebook.View> views = new ArrayList<>();
        for (int left = in.count(2); left > 0; left--) {
            String name = in.text(texts);
            List<String> arguments = new ArrayList<>();
            for (int words = in.count(1); words > 0; words--) {
                arguments.add(in.text(texts));
            }
            views.add(new Notebook.View(name, arguments));
        }
        List<Notebook.Note> notes = new ArrayList<>();
        for (int left = in.count(4); left > 0; left--) {
            Notebook.Note note = new Notebook.Note(in.text(texts), in.optionalText(texts), in.number(), in.number());
            if (note.toNanos() < note.fromNanos()) {
                throw new MalformedException("the time range of a note ends before it starts");
            }
            notes.add(note);
        }
        return new Notebook(views, notes);
    }
}
