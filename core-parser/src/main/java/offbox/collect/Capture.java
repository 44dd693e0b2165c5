package offbox.collect;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import offbox.collect.inspect.LanguageRuntime;
import offbox.collect.inspect.OpenDescriptors;
import offbox.collect.inspect.ProcessTable;
import offbox.collect.inspect.RecordedPrograms;
import offbox.collect.inspect.RunningProcess;
import offbox.collect.probes.ProbeSites;
import offbox.collect.probes.Uprobes;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.TargetFiles;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.perfdata.RecorderNotes;
import offbox.perfdata.RecorderNotes.OpenDescriptor;
import offbox.profile.Activity;
import offbox.sources.SymbolOptions;
import org.jspecify.annotations.Nullable;

/** Makes one perf.data on the machine of a shell: finds out what it needs, sets that up, and runs perf. */
final class Capture {
    /** The calls whose paths and addresses newer kernels put into their tracepoints. */
    private static final String CALLS_WITH_PATHS = "openat open openat2 creat connect bind";

    /** What perf runs beside processes that it attaches to. It tells when the events are enabled. */
    private static final List<String> HERALD = List.of("sh", "-c", "echo \"$OFFBOX_BEGUN\"; exec sleep 2147483647");

    /** A child may end between being listed and being attached to, and perf then gives up. */
    private static final int ATTACH_ATTEMPTS = 3;

    /** The status of a command that SIGABRT ended. */
    private static final int ABORTED = 134;

    private final RecordRequest request;
    private final RecordSubject subject;
    private final Connection connection;
    private final Shell shell;
    private final TargetFiles files;
    private final RecordControl control;
    private final Progress progress;
    private final List<RunningProcess> attached;
    private final RecordedPrograms programs;
    private final RuntimeSetup runtimes;
    private List<OpenDescriptor> descriptors = List.of();
    private Map<String, String> spanNames = Map.of();
    private @Nullable PerfRun run;

    /** Finds whatever would make perf fail at once, and what will run. */
    Capture(RecordRequest request, Connection connection, RecordControl control, Progress progress) throws IOException {
        this.request = request;
        this.connection = connection;
        this.control = control;
        this.progress = progress;
        subject = request.subject();
        shell = connection.shell();
        files = new TargetFiles(shell, progress);
        progress.report("Checking perf on " + shell.name(), Progress.UNKNOWN);
        checkPrograms();
        attached = subject.pids().isEmpty() ? List.of() : RunningProcess.of(shell, family());
        programs = subject.pids().isEmpty()
                ? RecordedPrograms.ofCommand(shell, files, subject.command(), subject.enterFolder())
                : RecordedPrograms.ofProcesses(shell, files, attached);
        runtimes = new RuntimeSetup(control, subject, programs);
    }

    List<RunningProcess> attached() {
        return attached;
    }

    List<String> programs() {
        return programs.binaries();
    }

    RuntimeSetup runtimes() {
        return runtimes;
    }

    /** 0 until perf has been started. */
    int perfPid() {
        return run == null ? 0 : run.pid();
    }

    boolean wasStopped() {
        return run != null && run.wasStopped();
    }

    /** Records into a file of that machine, and leaves no probe behind. */
    Shell.Outcome record(String file, SymbolOptions symbols, Path scratch) throws IOException {
        try (Uprobes probes = new Uprobes(shell)) {
            setProbes(probes, symbols, scratch);
            RecordEvents events = request.events();
            String callGraph = events.callGraph(
                    runtimes.runtimes(),
                    subject.wholeMachine() || (subject.runtimes() == null && programs.hasNativeProgram()));
            List<String> machineEvents = new ArrayList<>(probes.events());
            machineEvents.addAll(pathEvents());
            PerfFlags flags = PerfFlags.best(request, callGraph, machineEvents).tryOut(shell);
            if (flags.reach() != PerfFlags.Reach.KERNEL) {
                control.remark("Time in the kernel is left out, as perf_event_paranoid forbids this user to sample it;"
                        + " --sudo or 'sudo sysctl kernel.perf_event_paranoid=1' allows it.");
            }
            runtimes.prepareRunning(shell, attached, programs.runtimeByPid());
            runtimes.announce(callGraph, events.stacks() == RecordEvents.StackMode.AUTO && events.stackBytes() == 0);
            progress.throwIfCancelled();
            List<String> perf = flags.options();
            perf.addAll(List.of("-N", "-o", file));
            PerfRun started = subject.command().isEmpty() ? attach(perf, file) : launch(perf, file);
            Shell.Outcome outcome = started.finish(request.duration());
            if (outcome.status() == ABORTED && !spanNames.isEmpty()) {
                control.remark(
                        "The command aborted. The likely cause is an exception or a panic that left a probed function; probe one that catches it.");
            }
            return outcome;
        }
    }

    /** @param clockAtLaunch as the recording's header has it */
    RecorderNotes notes(long clockAtLaunch) {
        long[] times = run == null ? new long[2] : run.startAndEnd(clockAtLaunch);
        return new RecorderNotes(times[0], times[1], descriptors, spanNames);
    }

    private PerfRun launch(List<String> perf, String file) throws IOException {
        perf.addAll(PerfFlags.target(subject.wholeMachine(), List.of(), connection.asUser(subject.command())));
        progress.report(Recorder.RECORDING_STAGE + shell.name(), Progress.UNKNOWN);
        run = new PerfRun(
                shell,
                subject.enterFolder() + connection.userEnvironment() + runtimes.exports() + "exec "
                        + ShellText.line(perf),
                control.onTerminal(),
                control,
                progress);
        run.awaitFile(file);
        return run;
    }

    private PerfRun attach(List<String> perf, String file) throws IOException {
        boolean heralded = shell.succeeds("command -v sleep");
        for (int attempt = 1; ; attempt++) {
            List<Integer> pids = subject.wholeMachine() ? List.of() : family();
            List<OpenDescriptor> before = descriptorsOf(pids);
            List<String> command = new ArrayList<>(perf);
            command.addAll(PerfFlags.target(subject.wholeMachine(), pids, heralded ? HERALD : List.of()));
            run = new PerfRun(
                    shell,
                    "export OFFBOX_BEGUN=" + ShellText.word(shell.signal()) + "; exec " + ShellText.line(command),
                    false,
                    control,
                    progress);
            if (!heralded) {
                run.awaitFile(file);
            } else if (!run.awaitSignal()
                    && attempt < ATTACH_ATTEMPTS
                    && !subject.wholeMachine()
                    && !family().containsAll(pids)) {
                files.delete(file);
                continue;
            }
            progress.report(Recorder.RECORDING_STAGE + shell.name(), Progress.UNKNOWN);
            // One that changed around the start could be taken for the wrong file.
            descriptors = descriptorsOf(pids).stream()
                    .filter(new HashSet<>(before)::contains)
                    .toList();
            return run;
        }
    }

    private List<OpenDescriptor> descriptorsOf(List<Integer> pids) throws IOException {
        return request.events().activities().contains(Activity.SYSCALLS)
                ? OpenDescriptors.of(shell, files, pids)
                : List.of();
    }

    /** The processes to attach to. Offbox itself may descend from one of them, and is left out. */
    private List<Integer> family() throws IOException {
        ProcessTable table = ProcessTable.of(shell);
        List<Integer> pids = new ArrayList<>();
        for (int pid : subject.pids()) {
            if (table.get(pid) == null && !shell.succeeds("[ -d /proc/" + pid + " ]")) {
                throw new InputException(
                        "No process " + pid + " runs on " + shell.name() + "; look up its id with ps.");
            }
            pids.add(pid);
        }
        table.family(pids, connection.ownPid()).forEach(entry -> pids.add(entry.pid()));
        return pids.stream().distinct().toList();
    }

    private void checkPrograms() throws IOException {
        if (!subject.folder().isEmpty() && !shell.succeeds("(" + subject.enterFolder() + ")")) {
            throw new InputException(
                    subject.folder() + " is no folder on " + shell.name() + " that this user may enter.");
        }
        if (!shell.succeeds("command -v " + ShellText.word(request.perf()))) {
            throw new InputException(Remedies.noPerf(request, shell.name()));
        }
        if (!subject.command().isEmpty()
                && !shell.succeeds("(" + subject.enterFolder() + "command -v -- "
                        + ShellText.word(subject.command().get(0)) + ")")) {
            throw new InputException(subject.command().get(0) + " was not found on " + shell.name() + ", or may not be"
                    + " run; give its full path. For a pipeline or variables, record: sh -c 'COMMAND LINE'");
        }
    }

    private void setProbes(Uprobes probes, SymbolOptions symbols, Path scratch) throws IOException {
        if (request.events().functions().isEmpty()) {
            return;
        }
        ProbeSites finder = new ProbeSites(shell, files, scratch, symbols.symbols());
        Map<String, String> mapped = new LinkedHashMap<>();
        for (RunningProcess process : attached) {
            process.mappedFiles()
                    .forEach(file -> mapped.putIfAbsent(
                            process.reach(file.path()),
                            file.deleted()
                                    ? "/proc/" + process.pid() + "/map_files/" + file.range()
                                    : process.reach(file.path())));
        }
        List<String> binaries = new ArrayList<>(attached.isEmpty() ? programs.binaries() : mapped.values());
        binaries.addAll(attached.isEmpty() ? finder.librariesOf(binaries) : List.of());
        List<ProbeSites.Sites> found = new ArrayList<>();
        for (String function : new LinkedHashSet<>(request.events().functions())) {
            found.add(finder.find(function, binaries, subject.enterFolder()));
        }
        if (programs.runtimes().contains(LanguageRuntime.GO)) {
            throw new InputException(
                    "A return probe would crash a Go program, as Go moves its stacks. Record it without --function.");
        }
        for (ProbeSites.Sites sites : found) {
            probes.set(sites);
        }
        spanNames = probes.spanNames();
        if (found.stream().anyMatch(ProbeSites.Sites::mayThrow)) {
            control.remark("While a function is probed, an exception that leaves it ends the program.");
        }
    }

    private List<String> pathEvents() throws IOException {
        if (!request.events().activities().contains(Activity.SYSCALLS)) {
            return List.of();
        }
        return shell.output("for call in " + CALLS_WITH_PATHS
                        + "; do while read -r line; do case $line in *__data_loc*) echo $call; break; esac;"
                        + " done </sys/kernel/tracing/events/syscalls/sys_enter_$call/format; done")
                .lines()
                .map(call -> "syscalls:sys_enter_" + call + "/call-graph=no/")
                .toList();
    }
}
