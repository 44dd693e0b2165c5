package offbox.cli;

import java.util.List;

/** All commands by name. Only the one that is asked for is loaded. */
final class Commands {
    /** The name of the command that runs when the first argument is none of {@link #NAMES}. */
    static final String WINDOW = "";

    static final List<String> NAMES = List.of(
            "info",
            "flamegraph",
            "report",
            "fold",
            "samples",
            "syscalls",
            "waits",
            "spans",
            "locks",
            "diff",
            "annotate",
            "export",
            "pack",
            "record",
            "compare",
            "pull",
            "completion",
            "man");

    private Commands() {}

    static Command create(String name) {
        // As Object, or else the verifier would load every command's class to see that it is a Command.
        Object command = switch (name) {
            case "info" -> (Object) new InfoCommand();
            case "flamegraph" -> new FlamegraphCommand();
            case "report" -> new ReportCommand();
            case "fold" -> new FoldCommand();
            case "samples" -> new SamplesCommand();
            case "syscalls" -> new SyscallsCommand();
            case "waits" -> new WaitsCommand();
            case "spans" -> new SpansCommand();
            case "locks" -> new LocksCommand();
            case "diff" -> new DiffCommand();
            case "annotate" -> new AnnotateCommand();
            case "export" -> new ExportCommand();
            case "pack" -> new PackCommand();
            case "record" -> new RecordCommand();
            case "compare" -> new CompareCommand();
            case "pull" -> new PullCommand();
            case "completion" -> new CompletionCommand();
            case "man" -> new ManCommand();
            default -> new WindowCommand();
        };
        return (Command) command;
    }
}
