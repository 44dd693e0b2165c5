package offbox.symbols;

import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.elf.ElfFile;
import offbox.elf.Symbol;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.FoundElf;
import offbox.symbols.search.MappingFit;
import org.jspecify.annotations.Nullable;

/** A program, a library or the vDSO. */
final class ProgramBinary extends ResolvedBinary {
    private final @Nullable ElfBinary elf;
    private final @Nullable ElfFile code;

    /** With only a debug file, whose offsets mean nothing: what to add to a file offset, as the mapping shows. */
    private final long addressLessOffset;

    private final long startInZip;

    ProgramBinary(BinaryLookup search) {
        super(search);
        RecordedBinary recorded = search.recorded;
        FoundElf found = search.find(true);
        long distance = 0;
        if (found != null && !found.hasCode()) {
            long mapped = MappingFit.mappedAddress(found.elf(), recorded, false);
            if (mapped == MappingFit.NONE) {
                search.reject(found.label(), "it is only a debug file, and the mapping alone does not place its code");
                found = null;
            } else {
                distance = mapped - recorded.fileOffset();
            }
        }
        addressLessOffset = distance;
        startInZip = found == null ? 0 : found.start();
        String path = recorded.kind() == RecordedBinary.Kind.VDSO ? "/[vdso]" : recorded.path();
        elf = found == null ? null : new ElfBinary(search, found, path);
        code = elf == null ? null : elf.code();
    }

    @Override
    public Binary.Status status() {
        return elf == null ? search.statusWithoutFile() : search.statusWithFile();
    }

    @Override
    public long address(long located) {
        long address = code == null ? located + addressLessOffset : code.addressOf(located - startInZip);
        return address == -1 ? located : address;
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        return elf == null ? null : elf.symbolAt(address);
    }

    @Override
    @Nullable
    ElfBinary elf() {
        return elf;
    }

    @Override
    Binary.Names names() {
        return elf == null ? Binary.Names.NONE : elf.names();
    }

    @Override
    @Nullable
    String source() {
        return elf == null ? null : elf.found.sourceName();
    }
}
