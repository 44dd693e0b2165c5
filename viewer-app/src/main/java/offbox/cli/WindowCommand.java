package offbox.cli;

final class WindowCommand extends Command {
    WindowCommand() {
        super("Open a recording in the window, or two to compare them.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
