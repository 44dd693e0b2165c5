package offbox.annotate;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import offbox.arch.Architecture;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.UnwindTables;
import offbox.elf.CodeSections;
import offbox.elf.ElfFile;
import offbox.elf.Machines;
import offbox.elf.Section;
import offbox.elf.Symbol;
import offbox.sources.Cache;
import offbox.sources.UsedFile;
import offbox.symbols.ResolvedBinary;
import org.jspecify.annotations.Nullable;

/** The machine code of one binary, by the addresses that frames have. */
final class BinaryCode {
    /** Over ten times the main loop of the largest interpreters. */
    private static final int LARGEST_FUNCTION = 1 << 21;

    record Range(long start, int size) {
        boolean holds(long address) {
            return Long.compareUnsigned(address - start, size) < 0;
        }
    }

    final ResolvedBinary binary;
    private final ElfFile elf;
    private final @Nullable UnwindTables tables;
    private final Map<String, String> environment;

    BinaryCode(ResolvedBinary binary, ElfFile elf, @Nullable Architecture arch, Map<String, String> environment) {
        this.binary = binary;
        this.elf = elf;
        this.tables = arch == null ? null : binary.unwindTables(arch);
        this.environment = environment;
    }

    boolean isX86() {
        return elf.machine() == Machines.X86_64 || elf.machine() == Machines.I386;
    }

    /** The function around an address, by its symbol or else by its unwind table. */
    Range functionAt(long address) throws NoCodeException {
        Symbol symbol = binary.symbolAt(address);
        long elfAddress = binary.elfAddress(address);
        FrameRule rule = symbol != null || tables == null ? null : tables.ruleAt(elfAddress);
        long start = address;
        long size = 0;
        if (symbol != null) {
            start = symbol.start();
            size = symbol.size();
        } else if (rule != null) {
            // The table of a signal trampoline starts a byte early, in the middle of the padding before it.
            int early = isX86()
                            && rule.origin().signalFrame()
                            && elfAddress > rule.origin().start()
                    ? 1
                    : 0;
            start = rule.origin().start() + early + (address - elfAddress);
            size = rule.origin().end() - rule.origin().start() - early;
        }
        if (size <= 0 || size > LARGEST_FUNCTION || Long.compareUnsigned(address - start, size) >= 0) {
            throw new NoCodeException(
                    "Nothing in " + name() + " says where this function begins and ends",
                    "Add an unstripped copy or its debug file with --symbols.");
        }
        return new Range(start, (int) size);
    }

    List<DecodedInstruction> decode(Range range, AssemblySyntax syntax) throws NoCodeException {
        try {
            List<DecodedInstruction> decoded = disassemble(range, syntax);
            // The calls of a kernel module get their targets only when it is loaded.
            return elf.type() != ElfFile.RELOCATABLE
                    ? decoded
                    : decoded.stream()
                            .map(one -> range.holds(one.target())
                                    ? one
                                    : new DecodedInstruction(one.offset(), one.text(), Instruction.NO_TARGET))
                            .toList();
        } catch (MalformedException e) {
            throw new NoCodeException(name() + " is damaged where this function's code should be", "Copy it again.");
        } catch (IOException e) {
            throw new NoCodeException(
                    "objdump's files could not be written (" + e.getMessage() + ")",
                    "Set OFFBOX_CACHE to a folder with room.");
        }
    }

    private List<DecodedInstruction> disassemble(Range range, AssemblySyntax syntax)
            throws NoCodeException, IOException {
        long elfAddress = binary.elfAddress(range.start());
        int index = CodeSections.indexAt(elf, elfAddress);
        if (index < 0) {
            if (isX86() && elf.type() != ElfFile.RELOCATABLE) {
                return x86(elf.bytes().slice(elf.offsetOf(elfAddress), range.size()), range, syntax);
            }
            throw new NoCodeException("No section of " + name() + " is known to hold this function", null);
        }
        Section section = elf.sections().get(index);
        long within = elfAddress - CodeSections.start(elf, index);
        Bytes code = elf.bytes().slice(section.offset() + within, Math.min(range.size(), section.size() - within));
        if (isX86()) {
            return x86(code, range, syntax);
        }
        try (Cache.Scratch scratch = Cache.standard().scratch()) {
            long start = section.address() + within;
            return new Objdump(environment, scratch.folder().resolve("listing"))
                    .decode(new Objdump.Request(
                            file(scratch.folder()), elf, section, start, code, range.start() - start));
        }
    }

    private List<DecodedInstruction> x86(Bytes code, Range range, AssemblySyntax syntax) {
        return X86Disassembler.decode(
                code.copy(0, code.size()), range.start(), elf.machine() == Machines.I386 ? 32 : 64, syntax);
    }

    /** The binary as a file, which a compressed module or the running vDSO is not. */
    private Path file(Path scratch) throws IOException {
        for (UsedFile used : binary.files()) {
            if (used.role() == UsedFile.Role.CODE && used.file() != null) {
                return used.file();
            }
        }
        Path copy = scratch.resolve("code");
        Bytes bytes = elf.bytes();
        try (FileChannel out = FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            for (var rest = bytes.buffer(0, bytes.size()); rest.hasRemaining(); ) {
                out.write(rest);
            }
        }
        return copy;
    }

    private String name() {
        return binary.recorded().name();
    }
}
