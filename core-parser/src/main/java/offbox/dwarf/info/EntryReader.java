package offbox.dwarf.info;

import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.Abbreviation;
import offbox.dwarf.encoding.AbbreviationTable;
import offbox.dwarf.encoding.Attribute;
import offbox.dwarf.encoding.Attributes;
import offbox.dwarf.encoding.DebugSection;
import offbox.dwarf.encoding.FieldSizes;
import offbox.dwarf.encoding.Form;
import offbox.dwarf.encoding.SectionReader;
import org.jspecify.annotations.Nullable;

/** Walks a unit's entries. After {@link #next} returns an entry, its values must be read or skipped. */
final class EntryReader {
    final Attributes attributes = new Attributes();

    private final Unit unit;
    private final FieldSizes encoding;
    private final AbbreviationTable abbreviations;
    private final SectionReader in;

    EntryReader(Unit unit, long entryOffset, int bufferSize) {
        if (entryOffset < unit.rootOffset || entryOffset >= unit.end) {
            throw new MalformedException("a reference points outside its unit");
        }
        this.unit = unit;
        this.encoding = unit.encoding;
        this.abbreviations = unit.abbreviations();
        this.in = new SectionReader(unit.file.section(DebugSection.INFO), entryOffset, bufferSize);
        in.endAt(unit.end);
    }

    long position() {
        return in.position();
    }

    boolean atEnd() {
        return in.position() >= unit.end;
    }

    /** The next entry's layout, or null at the end of a list of children. */
    @Nullable
    Abbreviation next() {
        long code = in.uleb();
        return code == 0 ? null : abbreviations.get(code);
    }

    /** Reads the entry that something referred to. */
    Abbreviation readNext() {
        Abbreviation entry = next();
        if (entry == null) {
            throw new MalformedException("a reference points to no entry");
        }
        readValues(entry);
        return entry;
    }

    void readValues(Abbreviation entry) {
        attributes.read(in, entry, encoding);
    }

    void skipValues(Abbreviation entry) {
        if (entry.size != Form.VARIABLE) {
            in.skip(entry.size);
        } else {
            skipFields(entry.fields, entry.fieldCount);
        }
    }

    /** Skips an entry's values and all its descendants. */
    void skipTree(Abbreviation entry) {
        int depth = 0;
        Abbreviation current = entry;
        while (true) {
            if (current == null) {
                depth--;
            } else if (current.siblingField >= 0) {
                jumpToSibling(current);
            } else {
                skipValues(current);
                depth += current.hasChildren ? 1 : 0;
            }
            if (depth == 0) {
                return;
            }
            current = next();
        }
    }

    /** Skips the descendants of an entry whose values were read, and which names its sibling. */
    void jumpToReadSibling() {
        jumpTo(attributes.value(Attribute.SIBLING));
    }

    private void jumpToSibling(Abbreviation entry) {
        skipFields(entry.fields, entry.siblingField);
        int size = Abbreviation.sizeOf(entry.fields[entry.siblingField]);
        jumpTo(size == Form.VARIABLE ? in.uleb() : in.unsigned(size));
    }

    private void jumpTo(long offsetInUnit) {
        long target = unit.offset + offsetInUnit;
        if (target < in.position() || target > unit.end) {
            throw new MalformedException("an entry's sibling does not follow it");
        }
        in.seek(target);
    }

    private void skipFields(int[] fields, int count) {
        int pending = 0;
        for (int i = 0; i < count; i++) {
            int size = Abbreviation.sizeOf(fields[i]);
            if (size != Form.VARIABLE) {
                pending += size;
            } else {
                in.skip(pending);
                pending = 0;
                Form.readVariable(in, Abbreviation.formOf(fields[i]), encoding);
            }
        }
        in.skip(pending);
    }
}
