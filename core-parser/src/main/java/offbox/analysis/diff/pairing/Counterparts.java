package offbox.analysis.diff.pairing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import offbox.analysis.query.Side;
import offbox.demangle.PlainName;
import offbox.demangle.StableName;
import offbox.profile.Function;

/**
 * Pairs the overloads, template instances and static functions of one name across two sides. Their short names cannot do
 * that, since each grows only as far as its own recording needs. Those that cannot be paired safely share one row.
 */
final class Counterparts {
    private record Member(Side side, int id, String name, String signature, String label) {
        /** "main.cpp:12 #2" gives "main.cpp". */
        String file() {
            return PLACE.matcher(label).replaceFirst("");
        }
    }

    private static final Pattern PLACE = Pattern.compile("(?::\\d+)?(?: ?#\\d+)?$");
    /** Puts line 9 before line 10. */
    private static final Comparator<String> LABEL_ORDER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private final String[] before;
    private final String[] after;

    Counterparts(NamedStacks beforeStacks, NamedStacks afterStacks, BinaryPairing binaries) {
        before = new String[beforeStacks.stacks().functions().size()];
        after = new String[afterStacks.stacks().functions().size()];
        Map<Map.Entry<Integer, String>, List<Member>> namesakes = new HashMap<>();
        for (Side side : List.of(Side.BEFORE, Side.AFTER)) {
            NamedStacks named = side.of(beforeStacks, afterStacks);
            String[] names = side.of(before, after);
            for (int id = 0; id < names.length; id++) {
                Function function = named.stacks().functions().get(id);
                names[id] = named.stableName(id);
                if (named.mayHaveGrown(function)) {
                    Member member = new Member(
                            side,
                            id,
                            StableName.of(function.name()),
                            StableName.of(PlainName.withoutLabel(function.fullName())),
                            PlainName.label(function.fullName()));
                    namesakes
                            .computeIfAbsent(
                                    Map.entry(binaries.pairOf(side, function.binary()), names[id]),
                                    key -> new ArrayList<>())
                            .add(member);
                }
            }
        }
        namesakes.forEach((key, members) -> name(key.getValue(), rows(members)));
    }

    /** The name of the row in which a side's function stands. */
    String nameOf(Side side, int function) {
        return side.of(before, after)[function];
    }

    private void name(String plain, List<List<Member>> rows) {
        Set<String> taken = new HashSet<>();
        for (List<Member> row : rows.size() == 1 ? List.<List<Member>>of() : rows) {
            Member last = row.get(row.size() - 1);
            boolean oneFunction = row.stream().allMatch(member -> member.signature.equals(last.signature));
            String grown = row.stream()
                    .map(Member::name)
                    .max(Comparator.comparingInt(String::length))
                    .orElseThrow();
            String name = !oneFunction
                    ? plain
                    : row.size() == 2 && !last.label.isEmpty()
                            ? last.name
                            : row.size() <= 2 && !grown.equals(plain) ? grown : last.signature;
            for (int number = 2; !taken.add(name); number++) {
                name = PlainName.labelled(last.signature, "#" + number);
            }
            for (Member member : row) {
                member.side.of(before, after)[member.id] = name;
            }
        }
    }

    private static List<List<Member>> rows(List<Member> members) {
        List<List<Member>> rows = new ArrayList<>();
        List<Member> unmatched = new ArrayList<>();
        for (List<Member> alike : grouped(members, Member::signature)) {
            if (onBothSides(alike)) {
                rows.addAll(byLabel(alike));
            } else {
                unmatched.addAll(alike);
            }
        }
        // With some left on each side, signatures have changed, and nothing tells which became which.
        if (onBothSides(unmatched)) {
            rows.add(unmatched);
        } else {
            grouped(unmatched, Member::signature).forEach(alike -> rows.addAll(byLabel(alike)));
        }
        return rows;
    }

    private static List<List<Member>> byLabel(List<Member> alike) {
        if (alike.stream().anyMatch(member -> member.label.isEmpty())) {
            return List.of(alike);
        }
        List<List<Member>> rows = new ArrayList<>();
        grouped(alike, Member::file).forEach(inFile -> rows.addAll(byLine(inFile)));
        return rows;
    }

    /** Lines move from build to build, but keep their order. */
    private static Collection<List<Member>> byLine(List<Member> inFile) {
        List<String> earlier = labels(inFile, Side.BEFORE);
        List<String> later = labels(inFile, Side.AFTER);
        if (earlier.size() == later.size()) {
            return grouped(inFile, member -> "" + member.side.of(earlier, later).indexOf(member.label));
        }
        return earlier.containsAll(later) || later.containsAll(earlier)
                ? grouped(inFile, Member::label)
                : List.of(inFile);
    }

    private static List<String> labels(List<Member> members, Side side) {
        return members.stream()
                .filter(member -> member.side == side)
                .map(Member::label)
                .distinct()
                .sorted(LABEL_ORDER)
                .toList();
    }

    private static boolean onBothSides(List<Member> members) {
        return members.stream().anyMatch(member -> member.side != members.get(0).side);
    }

    private static Collection<List<Member>> grouped(
            List<Member> members, java.util.function.Function<Member, String> key) {
        return members.stream()
                .collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()))
                .values();
    }
}
