package offbox.cli;

final class CompletionCommand extends Command {
    CompletionCommand() {
        super("Print a shell completion script.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
