package offbox.dwarf.info;

import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.Attribute;
import offbox.dwarf.encoding.Attributes;
import org.jspecify.annotations.Nullable;

/**
 * A function as the debug information declares it. All its copies in one unit, inlined or not, share one instance, which
 * is equal only to itself.
 */
public final class Declaration {
    @Nullable
    String name;

    @Nullable
    String shortName;

    @Nullable
    Unit fileUnit;

    long fileNumber;
    int line;
    int column;
    long offset;

    Declaration() {}

    /** The linkage name if there is one, else the plain name qualified by its namespaces. */
    public @Nullable String name() {
        return name;
    }

    /** As in the source, without scopes but with template arguments. */
    public @Nullable String shortName() {
        return shortName;
    }

    /** Null if it is not known. The first call in a unit reads that unit's list of files. */
    public @Nullable String file() {
        try {
            FileTable files = fileUnit == null ? null : fileUnit.linked().files();
            return files == null ? null : files.path(fileNumber);
        } catch (MalformedException reportedWhereLinesAreRead) {
            return null;
        }
    }

    /** 0 if not known. */
    public int line() {
        return line;
    }

    public int column() {
        return column;
    }

    /** Where the entry lies; it tells apart functions that agree in all else. */
    public long offset() {
        return offset;
    }

    /** Takes from an entry what those nearer to the code left open. */
    void complete(Unit unit, Attributes entry) {
        if (fileUnit == null && entry.has(Attribute.DECLARED_FILE)) {
            fileUnit = unit;
            fileNumber = entry.value(Attribute.DECLARED_FILE);
        }
        if (line == 0) {
            line = Math.max(0, (int) entry.valueOr(Attribute.DECLARED_LINE, 0));
            column = Math.max(0, (int) entry.valueOr(Attribute.DECLARED_COLUMN, 0));
        }
    }
}
