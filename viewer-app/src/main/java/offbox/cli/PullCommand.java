package offbox.cli;

final class PullCommand extends Command {
    PullCommand() {
        super("Fetch a recording and the files that it needs over ssh.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
