package offbox.load.perf;

/** How far a profile is from the final one. */
enum Maturity {
    /** The first that a starting window shows. It is named by symbol tables alone, as reading DWARF would delay it. */
    SKETCH,
    PARTIAL,
    WHOLE
}
