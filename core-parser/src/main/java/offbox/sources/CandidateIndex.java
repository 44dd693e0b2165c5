package offbox.sources;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Candidates by a key, in the order in which they were added. */
final class CandidateIndex {
    private final Map<String, List<Candidate>> shelves = new HashMap<>();

    void add(String key, Candidate candidate) {
        List<Candidate> shelf = shelves.get(key);
        if (shelf == null) {
            shelf = new ArrayList<>(1);
            shelves.put(key, shelf);
        }
        shelf.add(candidate);
    }

    List<Candidate> get(String key) {
        return List.copyOf(shelves.getOrDefault(key, List.of()));
    }

    List<Candidate> startingWith(String prefix) {
        return shelves.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .sorted()
                .flatMap(key -> get(key).stream())
                .toList();
    }
}
