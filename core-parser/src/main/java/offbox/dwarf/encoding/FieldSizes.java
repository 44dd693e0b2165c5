package offbox.dwarf.encoding;

import offbox.diagnostics.MalformedException;

/** What decides the sizes of a unit's or line table's fields. */
public record FieldSizes(int version, int addressSize, int offsetSize) {
    public FieldSizes {
        if (version < 2 || version > 5) {
            throw new MalformedException("DWARF version " + version + " is not known");
        }
        if (addressSize != 4 && addressSize != 8) {
            throw new MalformedException("addresses of " + addressSize + " bytes are not known");
        }
    }

    public long allOnesAddress() {
        return addressSize == 8 ? -1L : 0xffffffffL;
    }
}
