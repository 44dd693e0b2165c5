package offbox.dwarf.info;

import java.util.Arrays;
import offbox.dwarf.encoding.Abbreviation;
import offbox.dwarf.encoding.SectionReader;
import offbox.dwarf.encoding.Tag;
import org.jspecify.annotations.Nullable;

/** Which of a unit's functions holds an address. */
final class SubprogramIndex {
    private final Unit unit;
    private final AddressIndex index;
    private long[] entryOffsets = new long[16];
    private int count;
    private boolean complete = true;

    /** Filled without a lock: a tree's structure is final, and building one twice does no harm. */
    private final @Nullable InlineTree[] trees;

    /**
     * Scans a unit.
     *
     * @param thorough also look inside types and functions, where only lambdas, local classes and nested functions have
     *     code; the quick scan jumps over them where the compiler says how far
     */
    SubprogramIndex(Unit unit, boolean thorough) {
        this.unit = unit;
        AddressIndex.Builder ranges = new AddressIndex.Builder();
        RangeReader rangeReader = new RangeReader(unit, ranges);
        EntryReader in = new EntryReader(unit, unit.rootOffset, SectionReader.PASS);
        in.readNext();
        while (!in.atEnd()) {
            visitNext(in, rangeReader, thorough);
        }
        index = ranges.build();
        trees = new InlineTree[count];
    }

    /** Whether a thorough scan could find nothing more. */
    boolean isComplete() {
        return complete;
    }

    @Nullable
    InlineTree functionAt(long address) {
        int function = index.highestAt(address);
        if (function < 0) {
            return null;
        }
        InlineTree tree = trees[function];
        if (tree == null) {
            tree = InlineTree.read(unit, entryOffsets[function]);
            trees[function] = tree;
        }
        return tree;
    }

    private void visitNext(EntryReader in, RangeReader ranges, boolean thorough) {
        long offset = in.position();
        Abbreviation entry = in.next();
        if (entry == null) {
            return;
        }
        boolean jump = !thorough && entry.siblingField >= 0 && !Tag.isNamespace(entry.tag);
        if (entry.tag == Tag.SUBPROGRAM && entry.hasCode()) {
            in.readValues(entry);
            ranges.add(in.attributes, add(offset));
            if (jump) {
                in.jumpToReadSibling();
            }
        } else if (jump) {
            in.skipTree(entry);
        } else {
            in.skipValues(entry);
        }
        complete &= !jump;
    }

    private int add(long entryOffset) {
        if (count == entryOffsets.length) {
            entryOffsets = Arrays.copyOf(entryOffsets, count * 2);
        }
        entryOffsets[count] = entryOffset;
        return count++;
    }
}
