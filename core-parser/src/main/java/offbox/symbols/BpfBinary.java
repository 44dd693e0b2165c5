package offbox.symbols;

import offbox.binaries.Binary;
import offbox.elf.Symbol;
import offbox.symbols.search.BinaryLookup;

/** A BPF program or trampoline, which the recording itself names, or opaque code, which is one function. */
final class BpfBinary extends ResolvedBinary {
    BpfBinary(BinaryLookup search) {
        super(search);
    }

    @Override
    public Binary.Status status() {
        return Binary.Status.FOUND;
    }

    @Override
    public Symbol symbolAt(long address) {
        return new Symbol(recorded().path(), recorded().start(), recorded().length());
    }

    @Override
    Binary.Names names() {
        return Binary.Names.SYMBOL_TABLE;
    }

    @Override
    String source() {
        return "the recording";
    }
}
