package offbox.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one table of a saved profile that holds text; all others refer to it. */
final class Texts {
    private final Object2IntOpenHashMap<String> ids = new Object2IntOpenHashMap<>();
    private final ColumnWriter texts = new ColumnWriter();

    /** -1 for null. */
    int idOf(@Nullable String text) {
        if (text == null) {
            return -1;
        }
        int id = ids.getOrDefault(text, -1);
        if (id < 0) {
            id = ids.size();
            ids.put(text, id);
            byte[] utf8 = text.getBytes(UTF_8);
            texts.bytes(utf8, utf8.length);
        }
        return id;
    }

    ColumnWriter write() {
        return ColumnWriter.table(ids.size(), texts);
    }

    static List<String> read(ColumnReader table) {
        int rows = table.count(1);
        ColumnReader column = table.column();
        List<String> texts = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            texts.add(column.utf8());
        }
        return texts;
    }
}
