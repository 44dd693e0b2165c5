package offbox.cli;

final class SamplesCommand extends Command {
    SamplesCommand() {
        super("Not built yet.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
