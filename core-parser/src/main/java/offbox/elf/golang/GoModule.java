package offbox.elf.golang;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import offbox.bytes.Bytes;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import org.jspecify.annotations.Nullable;

/** The record through which Go's runtime finds its tables. It has the addresses that the tables count from. */
final class GoModule {
    // Places of words in it.
    private static final int TEXT_START = 22;
    private static final int FIRST_CANDIDATE = 38;
    private static final int WORDS = 48;

    private static final int RELOCATION_SIZE = 24;

    private final long[] words;

    private GoModule(long[] words) {
        this.words = words;
    }

    /** It begins with the addresses of the table and of its names, and no symbol need lead to it. */
    static @Nullable GoModule find(ElfFile elf, long table, long names) {
        int wordSize = elf.wordSize();
        for (String name : List.of(".go.module", ".noptrdata")) {
            Section section = elf.section(name);
            if (section == null) {
                continue;
            }
            Bytes data = relocated(elf, section);
            for (long at = 0; data.holds(at, (long) WORDS * wordSize); at += wordSize) {
                if (data.word(at, wordSize) == table && data.word(at + wordSize, wordSize) == names) {
                    long[] words = new long[WORDS];
                    for (int word = 0; word < WORDS; word++) {
                        words[word] = data.word(at + (long) word * wordSize, wordSize);
                    }
                    return new GoModule(words);
                }
            }
        }
        return null;
    }

    /** In a position-independent program, an address may stand only in the relocation that will write it. */
    private static Bytes relocated(ElfFile elf, Section section) {
        Bytes data = elf.data(section);
        if (elf.type() != ElfFile.SHARED || elf.wordSize() != Long.BYTES) {
            return data;
        }
        ByteBuffer copy = ByteBuffer.wrap(data.copy(0, data.size())).order(elf.order());
        for (Section list : elf.sections()) {
            Bytes relocations = list.type() == Section.RELA ? elf.data(list) : Bytes.EMPTY;
            for (long at = 0; relocations.holds(at, RELOCATION_SIZE); at += RELOCATION_SIZE) {
                long place = relocations.u64(at) - section.address();
                boolean withoutSymbol = relocations.u64(at + 8) >>> 32 == 0;
                if (withoutSymbol && data.holds(place, Long.BYTES)) {
                    copy.putLong((int) place, relocations.u64(at + 16));
                }
            }
        }
        return Bytes.of(copy);
    }

    long textStart() {
        return words[TEXT_START];
    }

    /** One of these is the address of the data of all functions. */
    long[] functionDataCandidates() {
        return Arrays.copyOfRange(words, FIRST_CANDIDATE, WORDS);
    }
}
