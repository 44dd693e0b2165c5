package offbox.cli.flags;

import java.io.Console;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.options.UsageException;
import offbox.collect.RecordEvents;
import offbox.collect.RecordRequest;
import offbox.collect.RecordSubject;
import offbox.collect.inspect.LanguageRuntime;
import offbox.profile.Activity;
import org.jspecify.annotations.Nullable;

/** The options that say where and how to record, which record and compare share. */
public final class RecordFlags {
    private static final String AUTO = "auto";
    private static final String NONE = "none";

    private final Option host;
    private final Option wholeMachine;
    private final Option syscalls;
    private final Option offCpu;
    private final Option causes;
    private final Option functions;
    private final Option events;
    private final Option duration;
    private final Option frequency;
    private final Option framePointers;
    private final Option callGraph;
    private final Option stackSize;
    private final Option runtime;
    private final Option folder;
    private final Option sudo;
    private final Option perf;
    private final SshFlags ssh;

    public RecordFlags(Options options) {
        host = options.text("--ssh", "HOST", "Record on this machine, reached with your own ssh.");
        wholeMachine = options.flag("-a", "Record the whole machine, while the command runs or until stopped.")
                .alias("--all-cpus");
        syscalls = options.flag("--syscalls", "Record every system call instead of CPU samples.");
        offCpu = options.flag("--off-cpu", "Record waiting time as well as CPU samples.");
        causes = options.flag(
                "--causes",
                "Record all that tells why a program is slow: CPU samples, waits, wakers and system calls.");
        functions = options.text(
                        "--function", "NAME[@BINARY]", "Probe this function, so that each call of it is a span.")
                .repeatable();
        events = options.text("-e", "EVENT", "Sample this event of perf instead of CPU time.")
                .alias("--event")
                .repeatable();
        duration = options.text("--duration", "SECONDS", "Stop after this long.");
        frequency = options.text(
                        "--frequency", "HZ", "Samples a second; the default is " + Activity.DEFAULT_FREQUENCY + ".")
                .alias("-F");
        framePointers = options.flag("-g", "Follow frame pointers, as --call-graph fp: a far smaller file.");
        callGraph = options.text(
                "--call-graph",
                "MODE",
                "How stacks are taken: dwarf[,BYTES], fp or lbr. The default, auto, chooses by the program's runtime.");
        stackSize = options.text(
                "--stack-size",
                "BYTES",
                "How much of the stack a DWARF sample copies; the default is " + RecordEvents.DEFAULT_STACK_BYTES
                        + ", and more for a runtime.");
        runtime = options.text(
                        "--runtime",
                        "NAME",
                        "Prepare for go, jvm, node or python; none adds nothing. The default, auto, recognises them.")
                .repeatable();
        folder = options.text("--directory", "DIR", "Start the command in this folder.");
        sudo = options.flag("--sudo", "Run perf as root. The command still runs as you.");
        perf = options.text("--perf", "PROGRAM", "The perf to run, if it is not the one on the PATH.");
        ssh = new SshFlags(options);
    }

    /** Throws {@link UsageException} if the options do not go together. */
    public RecordRequest request(List<String> command, List<Integer> pids) {
        try {
            return new RecordRequest(
                    host.isSet() ? ssh.host(host.text("")) : null,
                    perf.text("perf"),
                    sudo.isSet(),
                    new RecordSubject(command, folder.text(""), pids, wholeMachine.isSet(), runtimes()),
                    events(),
                    duration.isSet() ? Duration.ofMillis(Math.round(duration.number(0) * 1000)) : null);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    /** Asks for sudo's password, if there is a terminal to ask on. */
    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal.
    public static @Nullable String askPassword() {
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("Password for sudo: ");
        return typed == null ? null : new String(typed);
    }

    private RecordEvents events() {
        Set<Activity> activities = causes.isSet() ? EnumSet.allOf(Activity.class) : EnumSet.noneOf(Activity.class);
        if (syscalls.isSet()) {
            activities.add(Activity.SYSCALLS);
        }
        if (offCpu.isSet()) {
            activities.addAll(List.of(Activity.CPU, Activity.WAITS));
        }
        if (activities.isEmpty() && !events.isSet()) {
            activities.add(Activity.CPU);
        }
        String given = callGraph.text(framePointers.isSet() ? "fp" : AUTO);
        if (!given.matches("auto|fp|lbr|dwarf(,.*)?")) {
            throw callGraph.invalid(given, "auto, dwarf, dwarf,BYTES, fp or lbr");
        }
        String[] mode = given.split(",", 2);
        int bytes = mode.length > 1 ? callGraph.integerOf(mode[1], 8, RecordEvents.MAX_STACK_BYTES) : 0;
        return new RecordEvents(
                activities,
                events.texts(),
                functions.texts(),
                frequency.integer(Activity.DEFAULT_FREQUENCY, 1, Integer.MAX_VALUE),
                RecordEvents.StackMode.valueOf(mode[0].toUpperCase(Locale.ROOT)),
                stackSize.integer(bytes, 8, RecordEvents.MAX_STACK_BYTES));
    }

    private @Nullable Set<LanguageRuntime> runtimes() {
        List<String> names = runtime.items();
        if (names.isEmpty() || names.equals(List.of(AUTO))) {
            return null;
        }
        Set<LanguageRuntime> runtimes = EnumSet.noneOf(LanguageRuntime.class);
        for (String name : names.equals(List.of(NONE)) ? List.<String>of() : names) {
            runtimes.add(Stream.of(LanguageRuntime.values())
                    .filter(known -> known.key().equals(name))
                    .findFirst()
                    .orElseThrow(() -> runtime.invalid(name, "auto, none, or some of go, jvm, node and python")));
        }
        return runtimes;
    }
}
