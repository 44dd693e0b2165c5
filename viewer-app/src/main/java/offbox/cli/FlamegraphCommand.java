package offbox.cli;

final class FlamegraphCommand extends Command {
    FlamegraphCommand() {
        super("Not built yet.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
