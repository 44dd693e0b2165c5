package offbox.cli;

final class InfoCommand extends Command {
    InfoCommand() {
        super("Not built yet.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
