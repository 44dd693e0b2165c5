package offbox.symbols.naming;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import offbox.demangle.Demangler;
import offbox.dwarf.info.Declaration;
import offbox.dwarf.info.SourceFrame;
import offbox.symbols.ResolvedBinary;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** Sorts the frames of one binary into functions: clones join, and static functions of one name stay apart. */
public final class BinaryFunctions {
    final int index;
    private final Lazy<ResolvedBinary> binary;
    private final Map<Spelling, FrameName> names = new ConcurrentHashMap<>();

    BinaryFunctions(int index, Supplier<ResolvedBinary> binary) {
        this.index = index;
        this.binary = new Lazy<>(binary);
    }

    /** Takes a frame of {@link ResolvedBinary#framesAt}, and its name. Any thread may call it. */
    public FrameName nameOf(String symbol, SourceFrame frame, long address) {
        Declaration declared = frame.declaration();
        String file =
                declared == null && Demangler.mayRepeat(symbol) ? binary.get().fileOfSymbolAt(address) : null;
        Spelling spelling = new Spelling(symbol, declared, file);
        FrameName name = names.get(spelling);
        return name != null ? name : names.computeIfAbsent(spelling, fresh -> new FrameName(fresh, binary.get()));
    }

    /** Each list is one function. */
    List<List<FrameName>> functions() {
        lendSymbols();
        Map<String, List<FrameName>> byFullName = new HashMap<>();
        for (FrameName name : names.values()) {
            byFullName.computeIfAbsent(name.full, full -> new ArrayList<>(1)).add(name);
        }
        List<List<FrameName>> functions = new ArrayList<>();
        for (List<FrameName> alike : byFullName.values()) {
            if (alike.size() == 1) {
                functions.add(alike);
            } else {
                functions.addAll(functionsAmong(alike));
            }
        }
        return functions;
    }

    private Collection<List<FrameName>> functionsAmong(List<FrameName> alike) {
        boolean mayRepeat = binary.get().hasLinkerNames();
        boolean generated = false;
        for (FrameName name : alike) {
            mayRepeat &= Demangler.mayRepeat(name.symbol);
            generated |= name.generated != null;
        }
        if (mayRepeat) {
            return byHome(alike);
        }
        // The tiers of a script's function share its place.
        return generated
                ? alike.stream().collect(Collectors.groupingBy(FrameName::home)).values()
                : List.of(alike);
    }

    /** GCC gives the inlined copies of a static C++ function no symbol, so they take that of a copy that is called. */
    private void lendSymbols() {
        Map<String, List<FrameName>> lenders = new HashMap<>();
        for (FrameName name : names.values()) {
            String described = name.describedAs();
            if (described != null && Demangler.isMangled(name.symbol)) {
                lenders.computeIfAbsent(described, key -> new ArrayList<>()).add(name);
            }
        }
        for (FrameName name : names.values()) {
            List<FrameName> offers = lenders.get(name.symbol);
            if (offers != null) {
                String home = name.home().key();
                offers.stream()
                        .filter(lender -> lender.home().key().equals(home))
                        .min(Comparator.comparing(lender -> lender.symbol))
                        .ifPresent(lender -> {
                            name.symbol = lender.symbol;
                            name.brief = lender.brief;
                            name.full = lender.full;
                        });
            }
        }
    }

    private static Collection<List<FrameName>> byHome(List<FrameName> alike) {
        Map<String, List<FrameName>> homes = new TreeMap<>();
        for (FrameName name : alike) {
            homes.computeIfAbsent(name.home().key(), key -> new ArrayList<>()).add(name);
        }
        for (String key : List.copyOf(homes.keySet())) {
            List<FrameName> names = Objects.requireNonNull(homes.get(key));
            List<FrameName> host = hostOf(names, homes);
            if (host != null) {
                host.addAll(names);
                homes.remove(key);
            }
        }
        return homes.values();
    }

    /** The function that {@code names} belong to although the symbol table gives them another home, or null. */
    private static @Nullable List<FrameName> hostOf(List<FrameName> names, Map<String, List<FrameName>> homes) {
        for (FrameName name : names) {
            if (name.spelling.declaration != null) {
                return null;
            }
        }
        // A gap in the debug information.
        String file = names.get(0).home().file();
        List<List<FrameName>> described = homes.values().stream()
                .filter(others -> others.get(0).spelling.declaration != null
                        && (file.isEmpty() || others.get(0).home().tail(1).equals(file)))
                .toList();
        if (described.size() == 1) {
            return described.get(0);
        }
        // The clones of a global function are static.
        return !file.isEmpty() && names.stream().allMatch(name -> name.isClone) ? homes.get(Home.UNKNOWN.key()) : null;
    }
}
