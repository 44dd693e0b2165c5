package offbox.load.perf;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Diagnostic.Severity;
import offbox.diagnostics.Diagnostic.Topic;
import offbox.diagnostics.Wording;
import offbox.load.rows.CutStacks;
import offbox.perfdata.EventList;
import offbox.profile.RecordingInfo.CallGraph;
import org.jspecify.annotations.Nullable;

/** Why stacks are missing or incomplete, and how to record whole ones. */
final class StackDiagnostics {
    private static final int LARGEST_COPY = 65_528;
    private static final int GUESSED_COPY = 32_768;
    private static final int COPY_STEP = 4096;
    private static final int MOST_NAMED = 3;
    /** Rarer trouble is told, but not as a warning: a few samples always fall into a prologue. */
    private static final double WORTH_A_WARNING = 0.02;
    /** A few whole chains are short, or end at an unusual place, too. */
    private static final double TELLING_SHAPE = 0.1;

    private static final String HANG = ", and hang under [incomplete].";

    private final List<Diagnostic> found = new ArrayList<>();
    private final StackCensus census;
    private final CallGraph callGraph;
    private final String byFramePointers;
    private final String withFramePointers;
    private final String withTables;

    private StackDiagnostics(StackCensus census, CallGraph callGraph) {
        this.census = census;
        this.callGraph = callGraph;
        boolean go = census.isMostlyGo();
        byFramePointers = go
                ? "Record with -g: Go keeps frame pointers."
                : "Build with -fno-omit-frame-pointer and record with -g.";
        withFramePointers = go
                ? "Record with --call-graph dwarf to see the callers within that code."
                : "Record with --call-graph dwarf, or build that code with -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer.";
        withTables = go
                ? byFramePointers
                : "Build that code with -fasynchronous-unwind-tables, or add its debug file with --symbols; if it keeps frame pointers, record with -g.";
    }

    static List<Diagnostic> of(ScanResult scanned, StackCensus census, CutStacks cut) {
        StackDiagnostics diagnostics =
                new StackDiagnostics(census, scanned.info().callGraph());
        diagnostics.checkCallGraph(scanned);
        diagnostics.checkCut(scanned.data().events(), cut);
        diagnostics.checkNativeCode();
        diagnostics.checkGo();
        diagnostics.checkJitCode();
        diagnostics.checkRecording();
        return diagnostics.found;
    }

    private void checkCallGraph(ScanResult scanned) {
        if (callGraph == CallGraph.NONE) {
            add(
                    1,
                    "The recording has no call graphs, so each sample shows only the function that was running.",
                    "Record with --call-graph dwarf.");
        } else if (callGraph == CallGraph.DWARF && scanned.catalog().architecture() == null) {
            String arch = scanned.info().arch();
            add(
                    1,
                    (arch == null
                                    ? "The recording does not say what machine it is from"
                                    : "Offbox cannot unwind " + arch + " code")
                            + ", so no sample has user callers.",
                    byFramePointers);
        }
    }

    private void checkCut(EventList events, CutStacks cut) {
        double share = census.share(StackTrouble.CUT);
        if (share == 0) {
            return;
        }
        int copy = 0;
        for (int event = 0; event < events.size(); event++) {
            copy = Math.max(copy, events.attr(event).stackCopySize());
        }
        double joined = census.share(StackTrouble.CUT_AND_JOINED);
        double withGap = census.share(StackTrouble.CUT_AND_JOINED_WITH_GAP);
        String outcome = joined == 0
                ? HANG
                : "; other samples completed " + (joined == share ? "them all" : Wording.percent(joined))
                        + (withGap == 0 ? "" : " (" + Wording.percent(withGap) + " with a [gap])")
                        + (joined == share
                                ? "."
                                : ", and " + Wording.percent(share - joined) + " hang under [incomplete].");
        add(
                share,
                Wording.percent(share) + " of stacks are deeper than the " + Wording.count(copy, "byte")
                        + " that perf copied" + outcome,
                largerCopy(copy, cut.bytesLacking()));
    }

    private String largerCopy(int copy, long lacking) {
        if (copy >= LARGEST_COPY) {
            return "perf copies no more than that. " + byFramePointers;
        }
        long guess = copy < GUESSED_COPY ? GUESSED_COPY : LARGEST_COPY;
        long needed = lacking == 0 ? guess : Math.floorDiv(copy + lacking + COPY_STEP, COPY_STEP) * COPY_STEP;
        long size = Math.min(needed, LARGEST_COPY);
        String remedy = "Record with --call-graph dwarf," + size + " (offbox record --stack-size " + size + ")";
        if (lacking == 0) {
            return remedy + ". That size is a guess, as no sample shows where these stacks start.";
        }
        return remedy
                + (needed > LARGEST_COPY
                        ? ", the most that perf copies. Some are deeper still. " + byFramePointers
                        : ".");
    }

    private void checkNativeCode() {
        blame(StackTrouble.STOPPED_WITHOUT_TABLE, "stop at code that no unwind table leads out of", HANG, withTables);
        blame(
                StackTrouble.GAP_WITHOUT_TABLE,
                "have a [gap] above code without an unwind table",
                ", where callers may be missing.",
                withTables);
        blame(
                StackTrouble.GAP_WITHOUT_BINARY,
                "have a [gap] above code that is not at hand",
                ", where callers may be missing.",
                "Add the files with --symbols; if that code keeps frame pointers, record with -g.");
        blame(
                StackTrouble.NO_FRAME_POINTER,
                "pass through code without a frame pointer",
                ", so some of their callers are missing.",
                withFramePointers);
        double explained = census.share(StackTrouble.NO_FRAME_POINTER) + census.share(StackTrouble.JAVA_WITHOUT_MAP);
        if (census.share(StackTrouble.ENDS_ODDLY) >= explained + TELLING_SHAPE) {
            blame(
                    StackTrouble.ENDS_ODDLY,
                    "have no caller, or end where few others do",
                    ", as happens in code without frame pointers.",
                    withFramePointers);
        }
    }

    private void checkGo() {
        String byChains =
                "Record Go programs with -g, as offbox record does: frame pointers lead from one stack to the other.";
        if (callGraph == CallGraph.FRAME_POINTER) {
            tell(
                    StackTrouble.ON_GO_SYSTEM_STACK,
                    "are in Go's scheduler or signal handler, which work for no one goroutine" + HANG,
                    null);
            tell(StackTrouble.IN_CGO, "end at a call of C through cgo" + HANG, null);
        } else {
            tell(
                    StackTrouble.ON_GO_SYSTEM_STACK,
                    "ran on Go's system stack, from which perf's copy does not reach the goroutine" + HANG,
                    byChains);
            tell(
                    StackTrouble.IN_CGO,
                    "are in C code called through cgo, on another stack than its Go callers" + HANG,
                    byChains);
        }
        tell(
                StackTrouble.GAP_IN_GO_CHAIN,
                "have a [gap] for one Go function, which was called through a pointer and called code without a frame.",
                "Record with --call-graph dwarf to see that function.");
    }

    private void checkJitCode() {
        tell(
                StackTrouble.JAVA_WITHOUT_FRAME_POINTER,
                "lack callers of compiled Java methods, which showed no sign of keeping a frame pointer.",
                "Start the JVM with -XX:+PreserveFramePointer, as offbox record does.");
        tell(
                StackTrouble.JAVA_WITHOUT_MAP,
                "pass through Java methods, which have neither names nor sure callers without the JVM's help.",
                "Start the JVM with -XX:+PreserveFramePointer -XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit, as offbox record does.");
        // Even with the flag, a little of Node's own start runs in the plain interpreter.
        if (census.share(StackTrouble.IN_V8_INTERPRETER) >= TELLING_SHAPE) {
            tell(
                    StackTrouble.IN_V8_INTERPRETER,
                    "end in JavaScript functions that V8 had not compiled, which show as its interpreter.",
                    "Start Node with --perf-basic-prof --interpreted-frames-native-stack, as offbox record does.");
        }
        blame(
                StackTrouble.UNLISTED,
                "pass through code that the JIT's map or jitdump does not list",
                ", and so has no name.",
                "Copy the file after the recording has ended; for a running JVM, write it then with 'jcmd PID Compiler.perfmap'. It must be from the same run.");
    }

    private void checkRecording() {
        tell(
                StackTrouble.AT_CHAIN_LIMIT,
                "are deeper than the kernel walks" + HANG,
                "Raise kernel.perf_event_max_stack with sysctl before you record.");
        tell(
                StackTrouble.ON_SIGNAL_STACK,
                "are in handlers on an alternate signal stack, beyond which perf copied nothing; they hang under [incomplete].",
                byFramePointers);
        tell(
                StackTrouble.NO_COPY,
                "were taken while the kernel could not read the thread's stack, as in a fault on its newest page"
                        + HANG,
                byFramePointers);
        tell(
                StackTrouble.UNDER_RETURN_PROBE,
                "end at a return probe for which no entry sample tells the callers" + HANG,
                "Record the probe at the function's entry too, with a call graph, as offbox record --function does.");
        if (census.share(StackTrouble.UNMAPPED) >= WORTH_A_WARNING) {
            tell(
                    StackTrouble.UNMAPPED,
                    "pass through code whose mapping was lost or never recorded, which shows as [unknown].",
                    "Record as root, and with a larger buffer (-m 16M) if records were lost; with --overwrite, attach with -p and add --tail-synthesize.");
        }
    }

    private void blame(StackTrouble trouble, String before, String after, String remedy) {
        List<String> names = census.culprits(trouble);
        String where = names.isEmpty()
                ? ""
                : " (in " + String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)))
                        + (names.size() > MOST_NAMED ? " and others)" : ")");
        tell(trouble, before + where + after, remedy);
    }

    private void tell(StackTrouble trouble, String whatTheyDo, @Nullable String remedy) {
        double share = census.share(trouble);
        if (share > 0) {
            add(share, Wording.percent(share) + " of stacks " + whatTheyDo, remedy);
        }
    }

    private void add(double share, String message, @Nullable String remedy) {
        Severity severity = share >= WORTH_A_WARNING && remedy != null ? Severity.WARNING : Severity.INFO;
        found.add(new Diagnostic(severity, Topic.STACKS, message, remedy).touching(share));
    }
}
