package offbox.demangle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gives overloads and template instances the shortest names that tell them apart. */
public final class Namesakes {
    private Namesakes() {}

    /**
     * "put(int)" and "put(double)"; "vector&lt;int&gt;::size" and "vector&lt;long&gt;::size". Equal signatures get equal names.
     *
     * @param signatures as {@link Demangler#signature} gives them
     */
    public static List<String> shortened(List<String> signatures) {
        List<NameOutline> outlines = new ArrayList<>();
        for (String signature : signatures) {
            outlines.add(NameOutline.of(signature));
        }
        Deque<List<NameOutline>> alike = new ArrayDeque<>(
                split(outlines, outlines.stream().map(outline -> outline.bare).toList()));
        while (!alike.isEmpty()) {
            List<NameOutline> group = alike.pop();
            List<String> marks = group.size() < 2 ? null : revealFirstDifference(group);
            if (marks != null) {
                alike.addAll(split(group, marks));
            }
        }
        return outlines.stream().map(NameOutline::spelled).toList();
    }

    private static Collection<List<NameOutline>> split(List<NameOutline> group, List<String> marks) {
        Map<String, List<NameOutline>> parts = new HashMap<>();
        for (int at = 0; at < group.size(); at++) {
            parts.computeIfAbsent(marks.get(at), mark -> new ArrayList<>()).add(group.get(at));
        }
        return parts.values();
    }

    /** Takes outlines of one bare text. Returns what each has where they first differ, or null if they never do. */
    private static @Nullable List<String> revealFirstDifference(List<NameOutline> outlines) {
        NavigableSet<Integer> places = new TreeSet<>();
        outlines.forEach(outline -> places.addAll(outline.lists.keySet()));
        for (int place : places) {
            List<NameOutline.Arguments> lists = new ArrayList<>();
            List<String> present = new ArrayList<>();
            for (NameOutline outline : outlines) {
                NameOutline.Arguments list = outline.lists.get(place);
                present.add(list == null ? "" : list.opening);
                if (list != null) {
                    lists.add(list);
                }
            }
            List<String> marks = differ(present) ? present : revealDifferenceIn(lists);
            if (marks != null) {
                lists.forEach(list -> list.revealed = true);
                return marks;
            }
        }
        return null;
    }

    private static @Nullable List<String> revealDifferenceIn(List<NameOutline.Arguments> lists) {
        for (int index = 0; ; index++) {
            List<NameOutline> items = new ArrayList<>();
            List<String> texts = new ArrayList<>();
            for (NameOutline.Arguments list : lists) {
                boolean has = index < list.items.size();
                texts.add(has ? "=" + list.items.get(index).bare : "");
                if (has) {
                    items.add(list.items.get(index));
                }
            }
            if (items.isEmpty()) {
                return revealQualifiers(lists);
            }
            List<String> marks = differ(texts) ? texts : revealFirstDifference(items);
            if (marks != null) {
                items.forEach(item -> item.revealed = true);
                return marks;
            }
        }
    }

    private static @Nullable List<String> revealQualifiers(List<NameOutline.Arguments> lists) {
        List<String> qualifiers = lists.stream().map(list -> list.qualifiers).toList();
        if (!differ(qualifiers)) {
            return null;
        }
        lists.forEach(list -> list.qualifiersRevealed = true);
        return qualifiers;
    }

    private static boolean differ(List<String> texts) {
        return Collections.frequency(texts, texts.get(0)) < texts.size();
    }
}
