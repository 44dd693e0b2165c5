package offbox.cli;

final class RecordCommand extends Command {
    RecordCommand() {
        super("Run perf with the right flags.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
