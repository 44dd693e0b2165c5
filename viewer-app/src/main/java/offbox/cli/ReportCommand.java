package offbox.cli;

final class ReportCommand extends Command {
    ReportCommand() {
        super("Not built yet.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
