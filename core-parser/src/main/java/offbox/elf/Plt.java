package offbox.elf;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Names the stubs through which a binary calls other libraries. A stub has no symbol, but it jumps through a slot of
 * the global offset table, and the relocation of that slot names the function.
 */
final class Plt {
    private static final List<String> SECTIONS = List.of(".plt", ".plt.sec", ".plt.got", ".iplt");

    /** Stubs that do have a symbol: mold's, and on ppc64 those of the GNU linkers and of lld. */
    private static final Pattern NAMED_STUB =
            Pattern.compile("(.+)\\$plt(?:got)?|\\p{XDigit}+\\.plt_call\\.(.+)|__plt_(?:pcrel_)?(.+)");

    private final ElfFile file;
    private final List<Section> sections = new ArrayList<>();
    private @Nullable Slots called;
    private @Nullable Slots other;

    Plt(ElfFile file) {
        this.file = file;
        for (String name : SECTIONS) {
            Section section = file.section(name);
            if (section != null && section.hasData()) {
                sections.add(section);
            }
        }
    }

    /** A linker's symbol for a stub as "name@plt"; any other symbol as it is. */
    static Symbol uniformlyNamed(Symbol symbol) {
        Matcher stub = symbol.name().contains("plt") ? NAMED_STUB.matcher(symbol.name()) : null;
        return stub != null && stub.matches()
                ? new Symbol(stub.replaceFirst("$1$2$3@plt"), symbol.start(), symbol.size())
                : symbol;
    }

    @Nullable
    Symbol at(long address, SymbolTable functions) {
        for (Section section : sections) {
            if (section.holdsAddress(address)) {
                return in(section, address, functions);
            }
        }
        return null;
    }

    private synchronized @Nullable Symbol in(Section section, long address, SymbolTable functions) {
        if (called == null) {
            called = new Slots(".plt");
        }
        PltStubs.Stub stub = new PltStubs(file, section).at(address, called.addresses, called.sorted);
        if (stub == null) {
            return null;
        }
        String name = called.nameOf(stub.slot(), functions);
        if (name == null) {
            other = other == null ? new Slots(".dyn") : other;
            name = other.nameOf(stub.slot(), functions);
        }
        return name == null ? null : new Symbol(name + "@plt", stub.start(), stub.size());
    }

    /** The relocations of one section, by the address that they fill. */
    private final class Slots {
        private final Bytes relocations;
        private final boolean withAddends;
        private final int word = file.wordSize();
        private final int entrySize;
        private final long[] addresses;
        private final int[] sorted;

        Slots(String suffix) {
            Bytes rela = file.sectionData(".rela" + suffix);
            Bytes table = rela != null ? rela : file.sectionData(".rel" + suffix);
            relocations = table == null ? Bytes.EMPTY : table;
            withAddends = rela != null;
            entrySize = word * (withAddends ? 3 : 2);
            addresses = new long[(int) (relocations.size() / entrySize)];
            for (int row = 0; row < addresses.length; row++) {
                addresses[row] = relocations.word((long) row * entrySize, word);
            }
            sorted = AddressOrder.sortedRows(addresses, addresses.length);
        }

        @Nullable
        String nameOf(long slot, SymbolTable functions) {
            int place = AddressOrder.firstAbove(addresses, sorted, slot) - 1;
            if (place < 0 || addresses[sorted[place]] != slot) {
                return null;
            }
            long entry = (long) sorted[place] * entrySize;
            long index = relocations.word(entry + word, word) >>> (word == 8 ? 32 : 8);
            if (index == 0) {
                return chosenAtRunTime(entry, slot, functions);
            }
            SymbolSection imports = SymbolSection.ofType(file, Section.DYNSYM);
            String name = imports == null || index >= imports.count ? "" : imports.name((int) index);
            return name.isEmpty() ? null : name;
        }

        /** An IFUNC's relocation has no symbol, only the address of the function that picks the implementation. */
        private @Nullable String chosenAtRunTime(long entry, long slot, SymbolTable functions) {
            long offset = withAddends ? 0 : file.offsetOf(slot);
            if (offset < 0) {
                return null;
            }
            long picker = withAddends
                    ? relocations.word(entry + 2L * word, word)
                    : file.bytes().word(offset, word);
            Symbol named = functions.functionAt(picker);
            return named != null ? named.name() : "*ABS*+0x" + Long.toHexString(picker);
        }
    }
}
