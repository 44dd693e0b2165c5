package offbox.dwarf.encoding;

/** The raw values of one entry, by {@link Attribute}. It is refilled for each entry; {@link Unit} interprets them. */
public final class Attributes {
    private final long[] values = new long[Attribute.COUNT];
    private final int[] forms = new int[Attribute.COUNT];
    private int present;

    public void read(SectionReader in, Abbreviation abbreviation, FieldSizes encoding) {
        present = abbreviation.attributes;
        int[] fields = abbreviation.fields;
        for (int i = 0; i < abbreviation.fieldCount; i++) {
            int field = fields[i];
            int attribute = Abbreviation.attributeOf(field);
            int size = Abbreviation.sizeOf(field);
            if (attribute == Attribute.IGNORED && size != Form.VARIABLE) {
                in.skip(size);
                continue;
            }
            int form = Abbreviation.formOf(field);
            if (size > 0) {
                values[attribute] = in.unsigned(size);
            } else if (form == Form.IMPLICIT_CONST) {
                values[attribute] = abbreviation.constants.length == 0 ? 0 : abbreviation.constants[attribute];
            } else {
                form = form == Form.INDIRECT ? Form.readIndirect(in) : form;
                values[attribute] = Form.read(in, form, encoding);
            }
            forms[attribute] = form;
        }
    }

    public boolean has(int attribute) {
        return (present & (1 << attribute)) != 0;
    }

    public long value(int attribute) {
        return values[attribute];
    }

    public long valueOr(int attribute, long absent) {
        return has(attribute) ? values[attribute] : absent;
    }

    public int form(int attribute) {
        return forms[attribute];
    }
}
