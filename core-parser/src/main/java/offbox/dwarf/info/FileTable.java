package offbox.dwarf.info;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.Attribute;
import offbox.dwarf.encoding.DebugSection;
import offbox.dwarf.encoding.FieldSizes;
import offbox.dwarf.encoding.Form;
import offbox.dwarf.encoding.SectionReader;
import org.jspecify.annotations.Nullable;

/** The source files that a line table's header lists. A path is put together when it is first asked for. */
final class FileTable {
    private static final int CONTENT_PATH = 1;
    private static final int CONTENT_FOLDER = 2;

    /** A name as {@link Form#read} gives it, and for a file the number of its folder. */
    private record Entry(int form, long value, long folder) {}

    private final Unit unit;
    private final int firstNumber;
    private final List<Entry> folders;
    private final List<Entry> files;
    private final @Nullable String[] paths;

    FileTable(Unit unit, SectionReader in, FieldSizes encoding) {
        this.unit = unit;
        // Before version 5 the lists count from 1, and folder 0 is the unit's own.
        boolean described = encoding.version() >= 5;
        firstNumber = described ? 0 : 1;
        folders = described ? readDescribed(in, encoding) : readPlain(in, false);
        files = described ? readDescribed(in, encoding) : readPlain(in, true);
        paths = new String[files.size()];
    }

    @Nullable
    String path(long number) {
        long index = number - firstNumber;
        if (index < 0 || index >= paths.length) {
            return null;
        }
        String path = paths[(int) index];
        if (path == null) {
            path = build(files.get((int) index));
            paths[(int) index] = path;
        }
        return path;
    }

    private @Nullable String build(Entry file) {
        String name = text(file);
        if (name == null) {
            return null;
        }
        long folder = file.folder() - firstNumber;
        boolean listed = folder >= 0 && folder < folders.size();
        String path = listed ? join(text(folders.get((int) folder)), name) : name;
        if (!listed || file.folder() != 0) {
            path = join(unit.string(unit.root, Attribute.COMPILATION_FOLDER), path);
        }
        return normalize(path);
    }

    private @Nullable String text(Entry entry) {
        return entry.form() == Form.STRING
                ? unit.file.section(DebugSection.LINES).string(entry.value())
                : unit.string(entry.form(), entry.value());
    }

    private static List<Entry> readPlain(SectionReader in, boolean areFiles) {
        List<Entry> entries = new ArrayList<>();
        for (long start = in.position(); in.u8() != 0; start = in.position()) {
            in.skipString();
            entries.add(new Entry(Form.STRING, start, areFiles ? in.uleb() : 0));
            if (areFiles) {
                in.uleb(); // time of change
                in.uleb(); // size
            }
        }
        return entries;
    }

    private static List<Entry> readDescribed(SectionReader in, FieldSizes encoding) {
        int[] contents = new int[in.u8()];
        int[] forms = new int[contents.length];
        for (int i = 0; i < contents.length; i++) {
            contents[i] = (int) in.uleb();
            forms[i] = (int) in.uleb();
        }
        long count = in.uleb();
        if (count < 0 || count > in.remaining()) {
            throw new MalformedException("a line table lists more files than it has bytes");
        }
        List<Entry> entries = new ArrayList<>();
        while (entries.size() < count) {
            entries.add(readEntry(in, contents, forms, encoding));
        }
        return entries;
    }

    private static Entry readEntry(SectionReader in, int[] contents, int[] forms, FieldSizes encoding) {
        int nameForm = 0;
        long name = 0;
        long folder = 0;
        for (int i = 0; i < contents.length; i++) {
            long value = Form.read(in, forms[i], encoding);
            if (contents[i] == CONTENT_PATH) {
                nameForm = forms[i];
                name = value;
            } else if (contents[i] == CONTENT_FOLDER) {
                folder = value;
            }
        }
        return new Entry(nameForm, name, folder);
    }

    private static String join(@Nullable String folder, String name) {
        boolean absolute = name.startsWith("/") || (name.length() > 2 && name.charAt(1) == ':');
        return absolute || folder == null || folder.isEmpty()
                ? name
                : folder.concat("/").concat(name);
    }

    /** Drops "." and "folder/..", so that a header has one name in all units. */
    private static String normalize(String path) {
        if (!path.contains("./") && !path.contains("//")) {
            return path;
        }
        boolean absolute = path.startsWith("/");
        List<String> parts = new ArrayList<>();
        for (String part : path.split("/", -1)) {
            boolean up = part.equals("..");
            if (up && !parts.isEmpty() && !parts.get(parts.size() - 1).equals("..")) {
                parts.remove(parts.size() - 1);
            } else if (!part.isEmpty() && !part.equals(".") && !(up && absolute)) {
                parts.add(part);
            }
        }
        return (absolute ? "/" : "").concat(String.join("/", parts));
    }
}
