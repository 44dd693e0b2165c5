package offbox.symbols.search;

import offbox.binaries.RecordedBinary;
import offbox.bytes.Bytes;
import offbox.elf.ElfFile;
import offbox.sources.ThisMachine;
import org.jspecify.annotations.Nullable;

final class RunningVdso {
    private RunningVdso() {}

    /** This machine's vDSO, if a vDSO is looked for and this machine may be used. The caller checks that it is the one. */
    static @Nullable FoundElf find(BinaryLookup search) {
        ThisMachine machine = search.sources.thisMachine();
        Bytes image = machine != null && search.recorded.kind() == RecordedBinary.Kind.VDSO ? machine.vdso() : null;
        return image == null || !ElfFile.isElf(image) ? null : new FoundElf(null, ElfFile.of(image), false);
    }
}
