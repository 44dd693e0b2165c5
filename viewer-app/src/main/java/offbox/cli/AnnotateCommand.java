package offbox.cli;

final class AnnotateCommand extends Command {
    AnnotateCommand() {
        super("Show a function's cost per source line and instruction.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
