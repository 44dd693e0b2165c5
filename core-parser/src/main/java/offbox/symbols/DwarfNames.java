package offbox.symbols;

import java.util.List;
import java.util.function.Consumer;
import offbox.binaries.Binary;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.info.DebugInfo;
import offbox.dwarf.info.SourceFrame;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.Companions;
import offbox.symbols.search.FoundElf;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** The lines and inlined calls in a binary's DWARF. */
final class DwarfNames implements NameSource {
    private final BinaryLookup search;
    private final FoundElf binary;
    private final Lazy<@Nullable FoundElf> debugFile;
    private final Lazy<@Nullable DebugInfo> info = new Lazy<@Nullable DebugInfo>(this::open);
    private volatile boolean damaged;
    private volatile boolean answered;

    DwarfNames(BinaryLookup search, FoundElf binary, Lazy<@Nullable FoundElf> debugFile) {
        this.search = search;
        this.binary = binary;
        this.debugFile = debugFile;
    }

    /** Debug info that has shown nothing but damage does not count. */
    @Override
    public Binary.Names names() {
        FoundElf file = debugFile.get();
        return file != null && file.hasDwarf() && (answered || !damaged) ? Binary.Names.DEBUG_INFO : Binary.Names.NONE;
    }

    @Override
    public List<SourceFrame> framesAt(long address, boolean lines) {
        DebugInfo known = info.get();
        List<SourceFrame> frames = known == null ? List.of() : known.framesAt(address, lines);
        if (!frames.isEmpty()) {
            answered = true;
        }
        return frames;
    }

    private @Nullable DebugInfo open() {
        FoundElf file = debugFile.get();
        if (file == null) {
            return null;
        }
        Consumer<MalformedException> onDamage = damage -> {
            damaged = true;
            // Not the particular fault: which one is met first depends on how the threads run.
            search.damaged(file.label(), "its debug information cannot be read");
        };
        try {
            return DebugInfo.open(file.elf(), new Companions(search, binary, file), onDamage);
        } catch (MalformedException e) {
            onDamage.accept(e);
            return null;
        }
    }
}
