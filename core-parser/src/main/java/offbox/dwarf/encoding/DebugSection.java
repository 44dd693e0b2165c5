package offbox.dwarf.encoding;

/** The sections that are read. */
public enum DebugSection {
    INFO(".debug_info"),
    ABBREVIATIONS(".debug_abbrev"),
    STRINGS(".debug_str"),
    STRING_OFFSETS(".debug_str_offsets"),
    LINE_STRINGS(".debug_line_str"),
    LINES(".debug_line"),
    ADDRESSES(".debug_addr"),
    RANGES(".debug_ranges"),
    RANGE_LISTS(".debug_rnglists"),
    UNIT_RANGES(".debug_aranges");

    public final String elfName;

    DebugSection(String elfName) {
        this.elfName = elfName;
    }
}
