package offbox.cli;

final class ManCommand extends Command {
    ManCommand() {
        super("Print the man page.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
