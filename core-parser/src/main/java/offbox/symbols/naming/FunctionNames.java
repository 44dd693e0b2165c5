package offbox.symbols.naming;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import offbox.demangle.Namesakes;
import offbox.demangle.PlainName;
import offbox.profile.Function;
import offbox.symbols.ResolvedBinary;

/** Gives each function of a recording a name of its own, which is its brief one unless another function has that too. */
public final class FunctionNames {
    private final List<BinaryFunctions> binaries = new ArrayList<>();

    private static final class Entry implements Comparable<Entry> {
        final int binary;
        final List<FrameName> spellings;
        final FrameName first;
        String name;
        String fullName;

        /** Looked up only where it is needed, since that reads a line table. */
        Home home = Home.UNKNOWN;

        Entry(int binary, List<FrameName> spellings) {
            this.binary = binary;
            this.spellings = spellings;
            FrameName best = spellings.get(0);
            for (FrameName other : spellings) {
                boolean described = other.spelling.declaration != null;
                boolean better = described != (best.spelling.declaration != null)
                        ? described
                        : other.symbol.compareTo(best.symbol) < 0;
                best = better ? other : best;
            }
            first = best;
            name = best.brief;
            fullName = best.full;
        }

        @Override
        public int compareTo(Entry other) {
            int order = home.compareTo(other.home);
            return order != 0 ? order : fullName.compareTo(other.fullName);
        }

        Home findHome() {
            Home least = first.home();
            for (FrameName other : spellings) {
                if ((other.spelling.declaration == null) == (first.spelling.declaration == null)
                        && other.home().compareTo(least) < 0) {
                    least = other.home();
                }
            }
            return least;
        }
    }

    /** Adds the binary that {@link Function#binary()} calls {@code index}. */
    public BinaryFunctions add(int index, Supplier<ResolvedBinary> binary) {
        BinaryFunctions functions = new BinaryFunctions(index, binary);
        binaries.add(functions);
        return functions;
    }

    /** Once all frames have been named. */
    public void settle() {
        Map<String, List<Entry>> byBriefName = new HashMap<>();
        for (BinaryFunctions binary : binaries) {
            for (List<FrameName> spellings : binary.functions()) {
                Entry entry = new Entry(binary.index, spellings);
                byBriefName
                        .computeIfAbsent(entry.name, name -> new ArrayList<>(1))
                        .add(entry);
            }
        }
        for (List<Entry> namesakes : byBriefName.values()) {
            if (namesakes.size() > 1) {
                tellApart(namesakes);
            }
            for (Entry entry : namesakes) {
                Function function = new Function(Function.Kind.NAMED, entry.name, entry.fullName, entry.binary);
                for (FrameName spelling : entry.spellings) {
                    spelling.function = function;
                }
            }
        }
    }

    private static void tellApart(List<Entry> namesakes) {
        boolean spelledApart = false;
        for (Entry entry : namesakes) {
            spelledApart |= !entry.fullName.equals(namesakes.get(0).fullName);
        }
        if (spelledApart) {
            List<String> signatures = new ArrayList<>();
            for (Entry entry : namesakes) {
                signatures.add(entry.first.signature());
            }
            List<String> grown = Namesakes.shortened(signatures);
            for (int at = 0; at < grown.size(); at++) {
                namesakes.get(at).name = grown.get(at);
            }
        }
        Map<String, List<Entry>> stillAlike = new HashMap<>();
        for (Entry entry : namesakes) {
            stillAlike
                    .computeIfAbsent(entry.binary + " " + entry.name, key -> new ArrayList<>())
                    .add(entry);
        }
        for (List<Entry> alike : stillAlike.values()) {
            if (alike.size() > 1) {
                label(alike);
            }
        }
    }

    private static void label(List<Entry> alike) {
        Map<String, Integer> fullNames = new HashMap<>();
        for (Entry entry : alike) {
            entry.home = entry.findHome();
            fullNames.merge(entry.fullName, 1, Integer::sum);
        }
        Collections.sort(alike);
        List<Home> homes = new ArrayList<>();
        for (Entry entry : alike) {
            homes.add(entry.home);
        }
        List<String> labels = Home.labels(homes);
        for (int at = 0; at < labels.size(); at++) {
            Entry entry = alike.get(at);
            entry.name = PlainName.labelled(entry.name, labels.get(at));
            if (fullNames.getOrDefault(entry.fullName, 0) > 1) {
                entry.fullName = PlainName.labelled(entry.fullName, labels.get(at));
            }
        }
    }
}
