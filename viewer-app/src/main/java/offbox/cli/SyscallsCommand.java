package offbox.cli;

final class SyscallsCommand extends Command {
    SyscallsCommand() {
        super("List system calls.");
    }

    @Override
    int run(Terminal terminal) {
        throw new UsageException("This command is not built yet.");
    }
}
