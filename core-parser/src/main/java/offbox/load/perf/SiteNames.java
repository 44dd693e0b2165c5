package offbox.load.perf;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import offbox.demangle.Demangled;
import offbox.demangle.Demangler;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.Symbol;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Function;
import offbox.profile.StackFrame;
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

    /** One of the frames at a site. */
    record Named(
            @Nullable FrameName name,
            Function withoutName,
            @Nullable String file,
            int line) {
        Function function() {
            return name == null ? withoutName : name.function();
        }

        /** See {@link StackFrame#symbol}. */
        @Nullable
        String symbol() {
            return name == null ? null : name.exactSymbol();
        }
    }

    /** The sites of one binary. */
    private static final class Group {
        /** The low bits of each site's address above its id: sorted, they keep a task within few compilation units. */
        final LongArrayList sites = new LongArrayList();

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
    private final boolean inlines;
    private final boolean lines;
    private final IdentityHashMap<CodeFile, Group> groups = new IdentityHashMap<>();
    private final List<ResolvedBinary> binaries = new ArrayList<>();
    private final Named[][] frames;
    private final boolean[] fromCopy;
    private final boolean[] hasName;
    private final @Nullable TailCallers tailCallers;
    private final Long2ObjectOpenHashMap<Optional<Entrance>> entrances = new Long2ObjectOpenHashMap<>();

    SiteNames(ScanResult scanned, List<Site> sites, LoadOptions options) {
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
        for (int id = 0; id < used.length; id++) {
            if (used[id]) {
                Site site = sites.get(id);
                groups.computeIfAbsent(site.file(), file -> new Group())
                        .sites
                        .add((site.located() & Integer.MAX_VALUE) << 32 | id);
            }
        }
        List<CodeFile> usedFiles = new ArrayList<>();
        FunctionNames functions = new FunctionNames();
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
        functions.settle();
        for (CodeFile file : usedFiles) {
            binaries.add(scanned.resolved(file));
        }
    }

    /** A binary's first task opens its files while others would wait, so all first tasks come first, the largest ahead. */
    private List<Task> tasks() {
        List<Group> bySize = new ArrayList<>(groups.values());
        bySize.sort((a, b) -> Integer.compare(b.sites.size(), a.sites.size()));
        List<Task> tasks = new ArrayList<>();
        for (Group group : bySize) {
            Arrays.sort(group.sites.elements(), 0, group.sites.size());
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
        for (int i = task.start(); i < task.end(); i++) {
            Site site = sites.get((int) task.group().sites.getLong(i));
            fromCopy[site.id()] =
                    task.group().recorded >= 0 && scanned.history().ranFromCopy(task.group().recorded, site.located());
            frames[site.id()] = site.file().isMapped()
                    ? framesAt(task.group(), site)
                    : new Named[] {new Named(null, Function.UNKNOWN, null, 0)};
            hasName[site.id()] = frames[site.id()][frames[site.id()].length - 1].name() != null;
        }
    }

    private Named[] framesAt(Group group, Site site) {
        List<SourceFrame> found =
                scanned.resolved(site.file()).framesAt(site.address(), site.generation(), inlines, lines);
        Named[] named = new Named[found.size()];
        for (int i = 0; i < named.length; i++) {
            SourceFrame frame = found.get(i);
            String symbol = frame.name();
            named[i] = symbol == null
                    ? new Named(null, unnamed(group, site), frame.file(), frame.line())
                    : new Named(
                            Objects.requireNonNull(group.functions).nameOf(symbol, frame, site.address()),
                            Function.UNKNOWN,
                            frame.file(),
                            frame.line());
        }
        return named;
    }

    private static Function unnamed(Group group, Site site) {
        String name = site.file().recorded().name() + "+0x" + Long.toHexString(site.functionStart());
        return new Function(Function.Kind.UNNAMED, name, name, group.binary);
    }

    /** The innermost inlined frame first, the function that holds them last. */
    Named[] framesOf(int site) {
        return frames[site];
    }

    /** Whether a site's names rest on the inference that its memory is a copy of the binary's code. */
    boolean isInferred(int site) {
        return fromCopy[site];
    }

    /** See {@link TailCallers}; null if there is none between two sites. For one thread, once all sites are named. */
    @Nullable
    Entrance entranceBetween(int caller, int callee) {
        if (tailCallers == null
                || hasName[callee]
                || sites.get(caller).file() == sites.get(callee).file()) {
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
            for (long site : group.sites) {
                Named[] named = frames[(int) site];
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
