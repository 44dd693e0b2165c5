package offbox.cli;

final class PackCommand extends Command {
    PackCommand() {
        super("Bundle a recording with every file that it needs.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
