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

    private final Declaration declared = new Declaration();
    private int steps;

    private EntryNames() {}

    static Declaration ofFunction(Unit unit, long entryOffset) {
        Attributes entry = read(unit, entryOffset).attributes;
        Unit origin = unit.originUnit(entry);
        if (origin == null
                || entry.has(Attribute.LINKAGE_NAME)
                || entry.has(Attribute.NAME)
                || entry.has(Attribute.DECLARED_FILE)
                || entry.has(Attribute.DECLARED_LINE)) {
            return new EntryNames().declare(unit, entryOffset, unit.hasFlatNames());
        }
        // All inlined copies of a function share its origin.
        Long originOffset = unit.originOffset(entry);
        Declaration known = origin.file.declarations.get(originOffset);
        if (known == null) {
            known = new EntryNames().declare(origin, originOffset, unit.hasFlatNames());
            origin.file.declarations.put(originOffset, known);
        }
        return known;
    }

    private Declaration declare(Unit start, long startOffset, boolean flat) {
        String linkage = null;
        String plain = null;
        Unit unit = start;
        long offset = startOffset;
        while (steps++ < MAX_STEPS) {
            Attributes entry = read(unit, offset).attributes;
            declared.complete(unit, entry);
            linkage = linkage != null && !linkage.isEmpty() ? linkage : unit.string(entry, Attribute.LINKAGE_NAME);
            plain = plain != null ? plain : unit.string(entry, Attribute.NAME);
            Unit origin = unit.originUnit(entry);
            if (origin == null) {
                break;
            }
            offset = unit.originOffset(entry);
            unit = origin;
        }
        declared.offset = offset;
        declared.shortName = plain;
        if (linkage != null && !linkage.isEmpty()) {
            declared.name = linkage;
        } else if (plain != null && !plain.isEmpty()) {
            declared.name = flat || unit.hasFlatNames() ? plain : qualify(plain, unit, offset);
        }
        return declared;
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
            if (Tag.isType(tag)) {
                // GCC says where a lambda stands only on its type.
                declared.complete(unit, in.attributes);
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
