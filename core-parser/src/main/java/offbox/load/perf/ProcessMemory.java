package offbox.load.perf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.binaries.RecordedBinary;
import offbox.bytes.Bytes;
import offbox.demangle.Demangler;
import offbox.diagnostics.MalformedException;
import offbox.elf.DataSymbols;
import offbox.elf.ElfFile;
import offbox.elf.Segment;
import offbox.elf.Symbol;
import offbox.load.causes.ProcessFacts;
import offbox.load.rows.SampleRows;
import offbox.load.waiting.ArgumentCapture;
import offbox.load.waiting.CapturedArguments;
import offbox.perfdata.EventList;
import offbox.perfdata.RecorderNotes;
import offbox.perfdata.RecorderNotes.OpenDescriptor;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.process.AddressSpace;
import offbox.process.Mapping;
import offbox.symbols.ResolvedBinary;
import org.jspecify.annotations.Nullable;

/** Reads the memory of recorded processes, as far as stack copies and their binaries' data tell it. For one thread. */
final class ProcessMemory implements ProcessFacts {
    private static final int WRITABLE = 2;
    /** A binary in a process: its ELF addresses plus {@code bias} are the process's. */
    private record Loaded(int binary, ElfFile file, Segment segment, long bias) {}

    private final ScanResult scanned;
    private final CapturedArguments captured;
    private final RecorderNotes notes;
    private final Map<Integer, NavigableMap<Long, Mapping>> filesByVersion = new HashMap<>();
    private final Map<Integer, DataSymbols> variables = new HashMap<>();

    ProcessMemory(ScanResult scanned, SampleRows rows) {
        this.scanned = scanned;
        captured = rows.captured;
        notes = scanned.data().notes();
    }

    static ArgumentCapture capture(ScanResult scanned, SampleRows rows) {
        EventList recorded = scanned.data().events();
        List<TracepointFormat> formats = new ArrayList<>();
        EventTable table = null;
        for (int event = 0; event < recorded.size(); event++) {
            String format = null;
            if (recorded.attr(event).isTracepoint() && recorded.attr(event).hasStackCopy()) {
                table = table != null ? table : new EventTable(scanned.data());
                format = table.indexOf(event) == EventTable.HIDDEN
                        ? null
                        : table.events().get(table.indexOf(event)).format();
            }
            formats.add(TracepointFormat.parse(format == null ? "" : format));
        }
        return new ArgumentCapture(formats, scanned.catalog().architecture(), rows.captured);
    }

    @Override
    public @Nullable Symbol variableAt(int pid, long time, long address) {
        Loaded loaded = loadedAt(pid, time, address);
        Symbol symbol = loaded == null
                ? null
                : variables.computeIfAbsent(loaded.binary(), this::variablesOf).at(address - loaded.bias());
        return loaded == null || symbol == null
                ? null
                : new Symbol(Demangler.demangle(symbol.name()).brief(), symbol.start() + loaded.bias(), symbol.size());
    }

    @Override
    public byte @Nullable [] onStack(int tid, long time) {
        return captured.get(tid, time);
    }

    @Override
    public Map<Integer, String> descriptorsAtStart(int pid) {
        return notes.descriptors().stream()
                .filter(open -> open.pid() == pid)
                .collect(Collectors.toMap(OpenDescriptor::fd, OpenDescriptor::target, (first, second) -> first));
    }

    @Override
    public Map<String, String> spanNames() {
        return notes.spanNames();
    }

    @Override
    public @Nullable Bytes constantsFrom(int pid, long time, long address) {
        Loaded loaded = loadedAt(pid, time, address);
        if (loaded == null || (loaded.segment().flags() & WRITABLE) != 0) {
            return null;
        }
        long inSegment = address - loaded.bias() - loaded.segment().address();
        long offset = loaded.segment().offset() + inSegment;
        long length = loaded.segment().fileSize() - inSegment;
        return loaded.file().bytes().holds(offset, length)
                ? loaded.file().bytes().slice(offset, length)
                : null;
    }

    private DataSymbols variablesOf(int binary) {
        ResolvedBinary resolved = resolved(binary);
        try {
            return new DataSymbols(Stream.of(resolved.code(), resolved.debug())
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList());
        } catch (MalformedException e) {
            // The damage is reported with the binary's names.
            return new DataSymbols(List.of());
        }
    }
    /** Only code is recorded as mapped, but a binary's data lies beside its code, where its segments say. */
    private @Nullable Loaded loadedAt(int pid, long time, long address) {
        AddressSpace space = scanned.history().spaceOf(pid, time);
        NavigableMap<Long, Mapping> files =
                filesByVersion.computeIfAbsent(space.version(time), version -> filesOf(space, time));
        Loaded below = holding(files.floorEntry(address), address);
        return below != null ? below : holding(files.higherEntry(address), address);
    }

    private NavigableMap<Long, Mapping> filesOf(AddressSpace space, long time) {
        NavigableMap<Long, Mapping> files = new TreeMap<>();
        for (Mapping mapping : space.mappingsAt(time)) {
            if (scanned.history().binaries().get(mapping.binary()).kind() == RecordedBinary.Kind.USER
                    && mapping.equals(space.find(mapping.start() + mapping.length() - 1, time))) {
                files.put(mapping.start(), mapping);
            }
        }
        return files;
    }

    private @Nullable Loaded holding(Map.@Nullable Entry<Long, Mapping> neighbour, long address) {
        // Code reaches its data with 32-bit offsets.
        if (neighbour == null || Math.abs(address - neighbour.getKey()) > Integer.MAX_VALUE) {
            return null;
        }
        Mapping mapping = neighbour.getValue();
        ElfFile file = resolved(mapping.binary()).code();
        if (file == null) {
            return null;
        }
        long offset = mapping.start() + mapping.shift();
        Segment code = file.segments().stream()
                .filter(each -> each.isLoaded()
                        && each.isExecutable()
                        && each.offset() < offset + mapping.length()
                        && offset < each.offset() + each.fileSize())
                .findFirst()
                .orElse(null);
        if (code == null) {
            return null;
        }
        long bias = code.offset() - mapping.shift() - code.address();
        for (Segment segment : file.segments()) {
            if (segment.isLoaded()
                    && Long.compareUnsigned(address - bias - segment.address(), segment.memorySize()) < 0) {
                return new Loaded(mapping.binary(), file, segment, bias);
            }
        }
        return null;
    }

    private ResolvedBinary resolved(int binary) {
        return scanned.resolver().resolve(scanned.history().binaries().get(binary), scanned.target());
    }
}
