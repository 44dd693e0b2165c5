package offbox.cli;

final class DiffCommand extends Command {
    DiffCommand() {
        super("Tell what changed between two recordings.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
