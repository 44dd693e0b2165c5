package offbox.load.perf;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import offbox.demangle.Demangled;
import offbox.demangle.Demangler;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.AddressOrder;
import offbox.elf.Symbol;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.symbols.ResolvedBinary;
import offbox.symbols.naming.BinaryFunctions;
import offbox.symbols.naming.FrameName;
import offbox.symbols.naming.FunctionNames;
import offbox.unwind.CodeFile;
import offbox.unwind.Site;
import org.jspecify.annotations.Nullable;

/** Names each site that stacks pass through, once, on all cores. */
final class SiteNames {
    private static final int SITES_PER_TASK = 512;

    /** One of the frames at a site. Sites share it. */
    static final class Named {
        final @Nullable String file;
        final int line;
        private final @Nullable FrameName name;
        private final Function withoutName;
        private int functionId = -1;
        private @Nullable String symbol;

        Named(@Nullable FrameName name, Function withoutName, @Nullable String file, int line) {
            this.name = name;
            this.withoutName = withoutName;
            this.file = file;
            this.line = line;
        }

        Function function() {
            return name == null ? withoutName : name.function();
        }

        /** The id of its function in a table, which must be the same each time. */
        int functionIn(StackTable.Builder table) {
            if (functionId < 0) {
                functionId = table.function(function());
                symbol = name == null ? null : name.exactSymbol();
            }
            return functionId;
        }

        /** See {@link StackFrame#symbol}. Only after {@link #functionIn}. */
        @Nullable
        String symbol() {
            return symbol;
        }
    }

    /** The sites of one binary. */
    private static final class Group {
        final IntArrayList sites = new IntArrayList();
        final LongArrayList addresses = new LongArrayList();

        /** Places in these two, by address, which keeps a task within few functions and compilation units. */
        int[] order = {};

        int binary = Function.NO_BINARY;

        /** Its place among all the recorded binaries. */
        int recorded = -1;

        @Nullable
        BinaryFunctions functions;

        /** Filled when an entrance needs it. */
        final Map<String, Function> byFullName = new HashMap<>();
    }

    /** An exported function that left no frame of its own. */
    record Entrance(Function function, long address) {}

    private record Task(Group group, int start, int end) {}

    private final ScanResult scanned;
    private final List<Site> sites;
    private final boolean sketch;
    private final boolean inlines;
    private final boolean lines;
    private final IdentityHashMap<CodeFile, Group> groups = new IdentityHashMap<>();
    private final List<ResolvedBinary> binaries = new ArrayList<>();
    private final List<CodeFile> usedFiles = new ArrayList<>();
    private final FunctionNames functions = new FunctionNames();
    private final Named[][] frames;
    private final boolean[] fromCopy;
    private final boolean[] hasName;
    private final @Nullable TailCallers tailCallers;
    private final Long2ObjectOpenHashMap<Optional<Entrance>> entrances = new Long2ObjectOpenHashMap<>();

    SiteNames(ScanResult scanned, List<Site> sites, LoadOptions options, Maturity maturity) {
        this.sketch = maturity == Maturity.SKETCH;
        LoadOptions.Detail detail = options.detail();
        this.tailCallers = options.repair() ? new TailCallers(scanned) : null;
        this.scanned = scanned;
        this.sites = sites;
        this.inlines = detail.includes(LoadOptions.Detail.INLINED_FUNCTIONS);
        this.lines = detail.includes(LoadOptions.Detail.SOURCE_LINES);
        this.frames = new Named[sites.size()][];
        this.fromCopy = new boolean[sites.size()];
        this.hasName = new boolean[sites.size()];
    }

    /** Names the sites that are {@code used}. Binaries are numbered in the order of the catalog. */
    void name(boolean[] used, Workers workers) {
        group(used);
        for (int recorded = 0; recorded < scanned.catalog().files().size(); recorded++) {
            CodeFile file = scanned.catalog().files().get(recorded);
            Group group = groups.get(file);
            if (group != null && group.binary == Function.NO_BINARY) {
                group.recorded = recorded;
                group.binary = usedFiles.size();
                group.functions = functions.add(group.binary, () -> scanned.resolved(file));
                usedFiles.add(file);
            }
        }
        List<Task> tasks = tasks();
        workers.run(tasks.size(), index -> {
            workers.progress().report("Naming functions", (double) index / tasks.size());
            run(tasks.get(index));
        });
    }

    /** After {@link #name}, and before any name is used. It takes one core. */
    void settle() {
        functions.settle();
        for (CodeFile file : usedFiles) {
            binaries.add(scanned.resolved(file));
        }
    }

    private void group(boolean[] used) {
        for (int id = 0; id < used.length; id++) {
            if (used[id]) {
                add(sites.get(id));
            }
        }
    }

    private void add(Site site) {
        Group group = groups.get(site.file());
        if (group == null) {
            group = new Group();
            groups.put(site.file(), group);
        }
        group.sites.add(site.id());
        group.addresses.add(site.located());
    }

    /** A binary's first task opens its files while others would wait, so all first tasks come first, the largest ahead. */
    private List<Task> tasks() {
        List<Group> bySize = new ArrayList<>(groups.values());
        bySize.sort((a, b) -> Integer.compare(b.sites.size(), a.sites.size()));
        List<Task> tasks = new ArrayList<>();
        for (Group group : bySize) {
            group.order = AddressOrder.sortedRows(group.addresses.elements(), group.sites.size());
            tasks.add(new Task(group, 0, 1));
        }
        for (Group group : bySize) {
            for (int start = 1; start < group.sites.size(); start += SITES_PER_TASK) {
                tasks.add(new Task(group, start, Math.min(group.sites.size(), start + SITES_PER_TASK)));
            }
        }
        return tasks;
    }

    private void run(Task task) {
        Group group = task.group();
        Namer namer = new Namer(group);
        for (int at = task.start(); at < task.end(); at++) {
            namer.name(sites.get(group.sites.getInt(group.order[at])));
        }
    }

    /** Names sites in the order of their addresses. Neighbours mostly have the same frames, and then share them. */
    private final class Namer {
        private final Group group;
        private List<SourceFrame> lastFound = List.of();
        private Named[] lastNamed = {};
        private long lastStart;

        Namer(Group group) {
            this.group = group;
        }

        void name(Site site) {
            Named[] named =
                    site.file().isMapped() ? framesAt(site) : new Named[] {new Named(null, Function.UNKNOWN, null, 0)};
            fromCopy[site.id()] = group.recorded >= 0 && scanned.history().ranFromCopy(group.recorded, site.located());
            frames[site.id()] = named;
            hasName[site.id()] = named[named.length - 1].name != null;
        }

        private Named[] framesAt(Site site) {
            ResolvedBinary binary = scanned.resolved(site.file());
            List<SourceFrame> found = sketch && binary.code() != null
                    ? binary.symbolFrameAt(site.address())
                    : binary.framesAt(site.address(), site.generation(), inlines, lines);
            Named[] named = new Named[found.size()];
            long startBefore = lastStart;
            for (int at = 0; at < named.length; at++) {
                int before = at + lastNamed.length - named.length;
                named[at] = before >= 0 && isSame(found.get(at), lastFound.get(before), site, startBefore)
                        ? lastNamed[before]
                        : named(found.get(at), site);
            }
            lastFound = found;
            lastNamed = named;
            return named;
        }

        @SuppressWarnings("ReferenceEquality") // only one symbol or entry has this very string
        private boolean isSame(SourceFrame frame, SourceFrame last, Site site, long startOfLast) {
            return frame.name() == last.name()
                    && frame.declaration() == last.declaration()
                    && frame.line() == last.line()
                    && Objects.equals(frame.file(), last.file())
                    && (frame.name() != null || site.functionStart() == startOfLast);
        }

        private Named named(SourceFrame frame, Site site) {
            String symbol = frame.name();
            if (symbol != null) {
                FrameName name = Objects.requireNonNull(group.functions).nameOf(symbol, frame, site.address());
                return new Named(name, Function.UNKNOWN, frame.file(), frame.line());
            }
            lastStart = site.functionStart();
            String name = site.file().recorded().name() + "+0x" + Long.toHexString(lastStart);
            return new Named(
                    null, new Function(Function.Kind.UNNAMED, name, name, group.binary), frame.file(), frame.line());
        }
    }

    /** The innermost inlined frame first, the function that holds them last. */
    Named[] framesOf(int site) {
        return frames[site];
    }

    /** Whether a site's names rest on the inference that its memory is a copy of the binary's code. */
    boolean isInferred(int site) {
        return fromCopy[site];
    }

    /** Only code without a name is ever given an {@link #entranceBetween entrance}. */
    boolean mayHaveEntrance(int site) {
        return tailCallers != null && !hasName[site];
    }

    /** See {@link TailCallers}; null if there is none between two sites. For one thread, once all sites are named. */
    @Nullable
    Entrance entranceBetween(int caller, int callee) {
        if (tailCallers == null || sites.get(caller).file() == sites.get(callee).file()) {
            return null;
        }
        long pair = (long) caller << 32 | callee;
        Optional<Entrance> entrance = entrances.get(pair);
        if (entrance == null) {
            Symbol symbol = tailCallers.between(sites.get(caller), sites.get(callee));
            entrance = symbol == null
                    ? Optional.empty()
                    : Optional.of(
                            new Entrance(functionOf(symbol, sites.get(callee).file()), symbol.start()));
            entrances.put(pair, entrance);
        }
        return entrance.orElse(null);
    }

    /** The one that frames of its own have, if there are any. */
    private Function functionOf(Symbol symbol, CodeFile file) {
        Group group = Objects.requireNonNull(groups.get(file));
        if (group.byFullName.isEmpty()) {
            for (int place : group.order) {
                Named[] named = frames[group.sites.getInt(place)];
                Function function = named[named.length - 1].function();
                group.byFullName.put(function.fullName(), function);
            }
        }
        Demangled name = Demangler.demangle(symbol.name());
        Function known = group.byFullName.get(name.full());
        if (known == null) {
            boolean taken = group.byFullName.values().stream()
                    .anyMatch(other -> other.name().startsWith(name.brief()));
            known = new Function(
                    Function.Kind.NAMED,
                    taken ? Demangler.signature(symbol.name()) : name.brief(),
                    name.full(),
                    group.binary);
            group.byFullName.put(name.full(), known);
        }
        return known;
    }

    /** The binaries that {@link Function#binary()} counts. */
    List<ResolvedBinary> binaries() {
        return binaries;
    }
}
