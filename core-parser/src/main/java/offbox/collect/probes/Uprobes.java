package offbox.collect.probes;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.diagnostics.InputException;

/**
 * The probes of one recording. They belong to the kernel and outlive whoever set them, so the shell removes them if
 * Offbox cannot, and a later recording removes those of a shell that was killed.
 */
public final class Uprobes implements AutoCloseable {
    private static final String EXIT_KEY = "probes";
    private static final String RETURN = "__return";
    private static final int LONGEST_NAME = 48;

    /** Sets $probes to the kernel's list. Writing to it in any way but by appending would delete everybody's. */
    private static final String FIND_LIST =
            "probes=/sys/kernel/tracing/uprobe_events; [ -e $probes ] || probes=/sys/kernel/debug/tracing/uprobe_events; [ -w $probes ]";

    /** Removes each group offbox_PID that meets a condition on $owner; false if one is still in use. */
    private static final String REMOVE = """
            (failed=0; for event in $(while read -r event rest; do echo "${event#?:}"; done <$probes); do
                case $event in offbox_[0-9]*/*) owner=${event#offbox_}; owner=${owner%%%%/*}
                    if %s && [ -e ${probes%%/*}/events/$event ]; then echo "-:$event" >>$probes || failed=1; fi
                esac
            done; exit $failed)""";

    private static final String REMOVE_OWN = REMOVE.formatted("[ $owner = $$ ]");

    private final Shell shell;
    private final Map<String, String> spanNames = new LinkedHashMap<>();
    private boolean used;

    public Uprobes(Shell shell) {
        this.shell = shell;
    }

    /** Throws {@link InputException} if this user or this kernel cannot. */
    public void set(ProbeSites.Sites sites) throws IOException {
        if (!used) {
            prepare();
        }
        String group = "offbox_" + shell.output("echo $$");
        String stem =
                sites.name().replaceAll("\\(.*", "").replaceAll("[\\W_]+", "_").replaceFirst("^(?=\\d|$)", "_");
        stem = stem.substring(0, Math.min(stem.length(), LONGEST_NAME));
        String event = spanNames.containsKey(group + ":" + stem) ? stem + "_" + spanNames.size() : stem;
        for (long offset : sites.offsets()) {
            // The binary is named by a descriptor, as the kernel would split its path at a blank.
            String place = " /proc/self/fd/0:0x" + Long.toHexString(offset);
            Shell.Outcome outcome = shell.run("{ echo p:" + group + "/" + event + place + " >>$probes && echo r:"
                    + group + "/" + event + RETURN + place + " >>$probes; } <" + ShellText.word(sites.binary()));
            if (!outcome.succeeded()) {
                throw new InputException("The kernel of " + shell.name() + " refused a probe on " + sites.name() + " ("
                        + outcome.output()
                        + "). Before Linux 5.4 it takes one copy of a function only; give the mangled name of one.");
            }
        }
        spanNames.put(group + ":" + event, sites.name());
    }

    /** For perf's -e. A return has the stack of its entry. */
    public List<String> events() {
        return spanNames.keySet().stream()
                .flatMap(event -> Stream.of(event, event + RETURN + "/call-graph=no/"))
                .toList();
    }

    /** Each function's name, by the event of its entry. */
    public Map<String, String> spanNames() {
        return spanNames;
    }

    @Override
    public void close() throws IOException {
        if (used && shell.succeeds(REMOVE_OWN)) {
            shell.atExit(EXIT_KEY, "");
        }
    }

    private void prepare() throws IOException {
        if (!shell.succeeds(FIND_LIST)) {
            throw new InputException("Probes cannot be set on " + shell.name()
                    + ": that takes root, a mounted tracefs and a kernel with CONFIG_UPROBE_EVENTS. Add --sudo.");
        }
        used = true;
        shell.run(REMOVE.formatted("[ ! -d /proc/$owner ]"));
        // perf holds the probes until it has ended.
        shell.atExit(EXIT_KEY, "tries=600; until " + REMOVE_OWN + " || [ $((tries -= 1)) = 0 ]; do sleep 1; done");
    }
}
