package offbox.cli;

final class ExportCommand extends Command {
    ExportCommand() {
        super("Save a profile, or convert it for another tool.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
