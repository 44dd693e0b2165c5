package offbox.symbols;

import java.util.List;
import offbox.binaries.Binary;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** One kind of table in a binary's files that names its code. {@link ElfBinary} lists them, the most trusted first. */
interface NameSource {
    /** How much it says; {@link Binary.Names#NONE} if the files have no such table. */
    Binary.Names names();

    /** The function around an ELF address, with its bounds. */
    default @Nullable Symbol symbolAt(long address) {
        return null;
    }

    /** The innermost inlined frame first and the function that holds them last; empty if it has nothing to say. */
    default List<SourceFrame> framesAt(long address, boolean lines) {
        return List.of();
    }
}
