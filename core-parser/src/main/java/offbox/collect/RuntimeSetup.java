package offbox.collect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import offbox.collect.inspect.LanguageRuntime;
import offbox.collect.inspect.RecordedPrograms;
import offbox.collect.inspect.RunningProcess;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.TargetFiles;
import offbox.diagnostics.Progress;
import org.jspecify.annotations.Nullable;

/** Does what the runtimes of a recording need before and after it, and tells the user what only a restart can. */
final class RuntimeSetup {

    private final RecordControl control;
    private final RecordSubject subject;
    private final Set<LanguageRuntime> runtimes = EnumSet.noneOf(LanguageRuntime.class);
    private final List<String> added = new ArrayList<>();

    RuntimeSetup(RecordControl control, RecordSubject subject, RecordedPrograms programs) {
        this.control = control;
        this.subject = subject;
        runtimes.addAll(Objects.requireNonNullElse(subject.runtimes(), programs.runtimes()));
    }

    Set<LanguageRuntime> runtimes() {
        return runtimes;
    }

    /** The start of the script that runs the command. */
    String exports() {
        return subject.command().isEmpty()
                ? ""
                : runtimes.stream().map(LanguageRuntime::export).collect(Collectors.joining());
    }

    /** Asks each JVM for its map already, as it may not live to the end. */
    void prepareRunning(Shell shell, List<RunningProcess> processes, Map<Integer, LanguageRuntime> runtimeByPid)
            throws IOException {
        Map<LanguageRuntime, List<Integer>> lacking = new EnumMap<>(LanguageRuntime.class);
        for (RunningProcess process : processes) {
            LanguageRuntime runtime = runtimeByPid.get(process.pid());
            if (runtime != null && runtimes.contains(runtime) && !isPrepared(shell, process, runtime)) {
                lacking.computeIfAbsent(runtime, unused -> new ArrayList<>()).add(process.pid());
            }
        }
        lacking.forEach((runtime, pids) ->
                control.remark("Process " + ShellText.numbers(pids, ", ") + " runs " + runtime.title()
                        + switch (runtime) {
                            case JVM ->
                                " without frame pointers, so compiled methods will have no callers. Restart it with -XX:+PreserveFramePointer.";
                            case PYTHON ->
                                " without its perf support, so Python functions will not show. Restart it with "
                                        + runtime.setting() + ", which needs Python 3.12.";
                            default ->
                                " without a perf map, so JavaScript functions will have no names. Restart it with "
                                        + runtime.setting() + ".";
                        }));
    }

    /** Says in one line what was added. */
    void announce(String callGraph, boolean chosenHere) {
        if (!subject.command().isEmpty()) {
            runtimes.stream()
                    .map(LanguageRuntime::setting)
                    .filter(setting -> !setting.isEmpty())
                    .forEach(added::add);
        }
        if (chosenHere && !runtimes.isEmpty()) {
            added.add("--call-graph " + callGraph);
        }
        if (!added.isEmpty()) {
            control.remark(
                    "For " + runtimes.stream().map(LanguageRuntime::title).collect(Collectors.joining(" and "))
                            + ", added " + String.join(" and ", added) + "; --runtime none adds nothing.");
        }
    }

    /** @param running the recorded processes that outlive the recording */
    void finish(Shell shell, RecordedProcesses recorded, List<RunningProcess> running) throws IOException {
        if (subject.runtimes() != null && subject.runtimes().isEmpty()) {
            return;
        }
        Set<Integer> jvms = recorded.pidsOf(LanguageRuntime.JVM);
        for (RunningProcess process : running) {
            if (jvms.contains(process.pid())) {
                writeJvmMap(shell, process);
            }
        }
        if (subject.command().isEmpty() || subject.wholeMachine()) {
            return;
        }
        if (runtimes.contains(LanguageRuntime.NODE)) {
            // With its perf map Node also writes a log that nobody asked for, and no option in NODE_OPTIONS stops that.
            shell.run("(" + subject.enterFolder() + "for pid in "
                    + ShellText.numbers(recorded.pidsOf(LanguageRuntime.NODE), " ")
                    + "; do rm -f isolate-0x*-$pid-v8.log; done)");
        }
        for (LanguageRuntime missed : EnumSet.of(LanguageRuntime.JVM, LanguageRuntime.NODE, LanguageRuntime.PYTHON)) {
            if (!runtimes.contains(missed) && !recorded.pidsOf(missed).isEmpty()) {
                control.remark("The command also ran " + missed.title()
                        + ", which was not prepared for it; to see its functions, add --runtime " + missed.key() + ".");
            }
        }
    }

    private boolean isPrepared(Shell shell, RunningProcess process, LanguageRuntime runtime) throws IOException {
        if (runtime != LanguageRuntime.JVM) {
            return runtime == LanguageRuntime.GO || shell.succeeds("[ -f " + process.reach(process.jitMap()) + " ]");
        }
        String flags = writeJvmMap(shell, process);
        if (flags != null && added.isEmpty()) {
            added.add("jcmd PID Compiler.perfmap");
        }
        String proc = "/proc/" + process.pid();
        TargetFiles files = new TargetFiles(shell, Progress.NONE);
        return (flags + files.text(proc + "/cmdline") + files.text(proc + "/environ"))
                .contains("-XX:+PreserveFramePointer");
    }

    /** Gives the JVM's flags, or null if it could not be asked. */
    private @Nullable String writeJvmMap(Shell shell, RunningProcess jvm) throws IOException {
        int pid = jvm.pid();
        // jcmd knocks with SIGQUIT, which kills a JVM that was started with -Xrs.
        boolean safe =
                jvm.catchesQuit() || shell.succeeds("[ -S " + jvm.reach("/tmp/.java_pid" + jvm.innerPid()) + " ]");
        // The JVM's own jcmd is run only if it is this user's anyway.
        String own = jvm.inContainer()
                ? ""
                : "[ -O /proc/" + pid + " ] && exe=$(readlink /proc/" + pid
                        + "/exe) && command -v \"${exe%/*}/jcmd\" || ";
        Shell.Outcome asked = safe
                ? shell.run("(jcmd=$(" + own
                        + "command -v jcmd || command -v \"$JAVA_HOME/bin/jcmd\") || { echo jcmd was not found; exit 1; };"
                        + " \"$jcmd\" " + pid + " Compiler.perfmap && \"$jcmd\" " + pid + " VM.flags)")
                : new Shell.Outcome(1, "it does not take jcmd's signal");
        if (asked.succeeded() && shell.succeeds("[ -f " + jvm.reach(jvm.jitMap()) + " ]")) {
            return asked.output();
        }
        String reason = asked.output()
                .lines()
                .filter(line -> !line.matches("\\d+:|Picked up.*"))
                .findFirst()
                .orElse("no answer");
        control.remark("The JVM " + pid + " gave no names for its methods (" + reason
                + "). That takes Java 17 and a JDK's jcmd on " + shell.name() + ".");
        return null;
    }
}
