package offbox.symbols;

import java.util.ArrayList;
import java.util.List;
import offbox.binaries.Binary;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.Symbol;
import offbox.elf.golang.GoFunction;
import offbox.elf.golang.GoTable;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.FoundElf;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** The names, lines and inlined calls in a Go program's own table, which stripping leaves in. */
final class GoNames implements NameSource {
    private final BinaryLookup search;
    private final FoundElf binary;
    private final Lazy<@Nullable GoTable> table = new Lazy<@Nullable GoTable>(this::open);

    GoNames(BinaryLookup search, FoundElf binary) {
        this.search = search;
        this.binary = binary;
    }

    @Override
    public Binary.Names names() {
        return table.get() == null ? Binary.Names.NONE : Binary.Names.DEBUG_INFO;
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        GoTable known = table.get();
        try {
            GoFunction function = known == null ? null : known.functionAt(address);
            return function == null
                    ? null
                    : new Symbol(function.name(), function.start(), function.end() - function.start());
        } catch (MalformedException e) {
            noteDamage();
            return null;
        }
    }

    @Override
    public List<SourceFrame> framesAt(long address, boolean lines) {
        GoTable known = table.get();
        List<SourceFrame> frames = new ArrayList<>();
        try {
            for (GoFunction.Place place : known == null ? List.<GoFunction.Place>of() : known.placesAt(address)) {
                frames.add(new SourceFrame(place.function(), lines ? place.file() : null, lines ? place.line() : 0));
            }
        } catch (MalformedException e) {
            noteDamage();
        }
        return frames;
    }

    private @Nullable GoTable open() {
        try {
            return GoTable.of(binary.elf());
        } catch (MalformedException e) {
            noteDamage();
            return null;
        }
    }

    private void noteDamage() {
        search.damaged(binary.label(), "Go's table of its functions cannot be read");
    }
}
