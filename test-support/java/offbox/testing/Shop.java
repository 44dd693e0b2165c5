package offbox.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;
import offbox.sources.SymbolOptions;

/** The program of the recordings in fixtures/arch, and who calls whom in it. */
public final class Shop {
    public static final String GAP = "[gap]";

    private static final Set<String> ROOTS =
            Set.of("_start", "main", "checksum_thread", "index_thread", "backend_thread");
    private static final Map<String, List<String>> CALLEES = Stream.of(
                    "_start main",
                    "main run_cpu run_io run_deep",
                    "run_cpu handle_request",
                    "handle_request price_orders sort_orders walk_catalog format_label stamp_orders render_invoice request_flush",
                    "sort_orders compare_orders",
                    "walk_catalog walk_catalog",
                    "request_flush on_signal",
                    "on_signal flush_metrics",
                    "checksum_thread codec_checksum",
                    "codec_checksum crc_block",
                    "index_thread codec_visit",
                    "codec_visit index_page",
                    "run_io find_config append_log touch_pages poll_backend await_reply retry_backoff",
                    "poll_backend pause_ms",
                    "retry_backoff pause_ms",
                    "backend_thread pause_ms",
                    "run_deep parse_json parse_xml",
                    "parse_json descend",
                    "parse_xml descend",
                    "descend descend json_leaf xml_leaf")
            .map(line -> List.of(line.split(" ", -1)))
            .collect(Collectors.toMap(words -> words.get(0), words -> words.subList(1, words.size())));

    private Shop() {}

    /** A recording such as "x64-cpu/deep". */
    public static Path recording(String name) {
        return Checkout.fixture("arch/" + name + ".data.xz");
    }

    /** The binaries that lie beside a recording, and nothing of this machine. */
    public static LoadOptions options(String name) {
        return optionsWith(recording(name).getParent());
    }

    public static LoadOptions optionsWith(Path... symbols) {
        return LoadOptions.of(new SymbolOptions(List.of(symbols), null, List.of(), null, null, true, List.of()));
    }

    public static Profile load(String name) {
        return ProfileLoader.load(recording(name), options(name), Progress.NONE);
    }

    /** The program's own functions and the gaps in each sample's stack, root first. */
    public static List<List<String>> paths(Profile profile) {
        return Stacks.of(profile).stream()
                .map(stack -> stack.stream()
                        .map(name -> name.replaceFirst("\\..*", ""))
                        .filter(name -> name.equals(GAP) || isOwn(name))
                        .toList())
                .toList();
    }

    private static boolean isOwn(String name) {
        return CALLEES.containsKey(name) || CALLEES.values().stream().anyMatch(callees -> callees.contains(name));
    }

    public static boolean reachesRoot(List<String> path) {
        return path.stream().filter(name -> !name.equals(GAP)).limit(1).anyMatch(ROOTS::contains);
    }

    public static boolean isPossible(List<String> path) {
        String caller = null;
        boolean gap = false;
        for (String name : path) {
            if (name.equals(GAP)) {
                gap = true;
            } else if (caller == null
                    || (gap ? reaches(caller, name) : calleesOf(caller).contains(name))) {
                caller = name;
                gap = false;
            } else {
                return false;
            }
        }
        return !path.containsAll(List.of("parse_json", "xml_leaf"))
                && !path.containsAll(List.of("parse_xml", "json_leaf"));
    }

    private static List<String> calleesOf(String caller) {
        return CALLEES.getOrDefault(caller, List.of());
    }

    private static boolean reaches(String caller, String callee) {
        return calleesOf(caller).stream()
                .anyMatch(next -> next.equals(callee) || (!next.equals(caller) && reaches(next, callee)));
    }
}
