package offbox.dwarf.info;

import offbox.dwarf.encoding.Attribute;
import offbox.dwarf.encoding.Attributes;
import offbox.dwarf.encoding.SectionReader;
import offbox.dwarf.encoding.Tag;
import org.jspecify.annotations.Nullable;

/** Names a function by following its entry to the abstract origin and the declaration, in whichever unit or file. */
final class EntryNames {
    /** Bounds the entries visited for one name, since damaged references can form a loop. */
    private static final int MAX_STEPS = 128;

    private int steps;

    private EntryNames() {}

    static @Nullable String ofFunction(Unit unit, long entryOffset) {
        EntryNames names = new EntryNames();
        Attributes entry = read(unit, entryOffset).attributes;
        Unit origin = unit.originUnit(entry);
        if (origin == null || entry.has(Attribute.LINKAGE_NAME) || entry.has(Attribute.NAME)) {
            return names.linkageOrQualified(unit, entryOffset, unit.hasFlatNames());
        }
        // All inlined copies of a function share its origin, and so one string.
        Long originOffset = unit.originOffset(entry);
        String name = origin.file.names.get(originOffset);
        if (name == null) {
            name = names.linkageOrQualified(origin, originOffset, unit.hasFlatNames());
            if (name != null) {
                origin.file.names.put(originOffset, name);
            }
        }
        return name;
    }

    private @Nullable String linkageOrQualified(Unit start, long startOffset, boolean flat) {
        String plain = null;
        Unit unit = start;
        long offset = startOffset;
        while (steps++ < MAX_STEPS) {
            Attributes entry = read(unit, offset).attributes;
            String linkage = unit.string(entry, Attribute.LINKAGE_NAME);
            if (linkage != null && !linkage.isEmpty()) {
                return linkage;
            }
            plain = plain != null ? plain : unit.string(entry, Attribute.NAME);
            Unit origin = unit.originUnit(entry);
            if (origin == null) {
                break;
            }
            offset = unit.originOffset(entry);
            unit = origin;
        }
        if (plain == null || plain.isEmpty()) {
            return null;
        }
        return flat || unit.hasFlatNames() ? plain : qualify(plain, unit, offset);
    }

    /** Puts the names of the scopes around a declaration before its own. */
    private String qualify(String name, Unit declaringUnit, long declaration) {
        String qualified = name;
        Unit unit = declaringUnit;
        long scope = Scopes.parentOf(unit, declaration);
        while (scope != Scopes.NONE && steps++ < MAX_STEPS) {
            EntryReader in = new EntryReader(unit, scope, SectionReader.GLANCE);
            int tag = in.readNext().tag;
            Unit origin = Tag.isBlock(tag) ? null : unit.originUnit(in.attributes);
            if (origin != null) {
                scope = unit.originOffset(in.attributes);
                unit = origin;
                continue;
            }
            String scopeName = unit.string(in.attributes, Attribute.NAME);
            if (scopeName == null && !in.attributes.has(Attribute.NAME)) {
                scopeName = anonymous(tag, qualified);
            }
            if (scopeName != null) {
                qualified = scopeName.concat("::").concat(qualified);
            }
            scope = Scopes.parentOf(unit, scope);
        }
        return qualified;
    }

    private static @Nullable String anonymous(int tag, String member) {
        if (Tag.isType(tag)) {
            return member.startsWith("operator()") ? "{lambda}" : "{unnamed type}";
        }
        return tag == Tag.NAMESPACE ? "(anonymous namespace)" : null;
    }

    private static EntryReader read(Unit unit, long offset) {
        EntryReader in = new EntryReader(unit, offset, SectionReader.GLANCE);
        in.readNext();
        return in;
    }
}
