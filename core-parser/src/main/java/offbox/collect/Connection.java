package offbox.collect;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;

/** The way to a machine that records, as the user or through sudo. One serves any number of recordings. */
public final class Connection implements AutoCloseable {
    private final RecordRequest request;
    private final RecordControl control;
    private final Progress progress;
    private final LastingCopies lastingCopies = new LastingCopies();
    private Shell shell;

    /** With sudo: "1000:1000", and the script that gives a command the user's PATH and home again. */
    private String owner = "";

    private String userEnvironment = "";
    private boolean canDropRoot;

    /** Throws {@link InputException} if the machine cannot be reached, or sudo refuses. */
    public Connection(RecordRequest request, RecordControl control, Progress progress) {
        this.request = request;
        this.control = control;
        this.progress = progress;
        shell = open();
    }

    Shell shell() {
        return shell;
    }

    LastingCopies lastingCopies() {
        return lastingCopies;
    }

    void reconnect() {
        shell.close();
        shell = open();
    }

    /** The process that all of Offbox's work on that machine descends from. */
    int ownPid() throws IOException {
        return shell.isLocal() ? (int) ProcessHandle.current().pid() : Integer.parseInt(shell.output("echo $$"));
    }

    /** Only perf needs root; a command that had it too would leave root's files behind. */
    List<String> asUser(List<String> command) {
        if (!canDropRoot) {
            return command;
        }
        String[] ids = owner.split(":", -1);
        return Stream.concat(
                        Stream.of("setpriv", "--reuid", ids[0], "--regid", ids[1], "--init-groups", "--"),
                        command.stream())
                .toList();
    }

    /** The start of a script. */
    String userEnvironment() {
        return userEnvironment;
    }

    /** Gives a file that root made to the user. */
    void handOver(String path) throws IOException {
        if (!owner.isEmpty()) {
            shell.run("chown -h " + owner + " " + ShellText.word(path));
        }
    }

    @Override
    public void close() {
        shell.close();
        lastingCopies.close();
    }

    private Shell open() {
        Shell opened = new Shell(request.host(), control::print, progress);
        try {
            if (request.sudo()) {
                becomeRoot(opened);
            }
            return opened;
        } catch (IOException | InputException e) {
            opened.close();
            progress.throwIfCancelled();
            throw e instanceof InputException refused
                    ? refused
                    : new InputException("sudo ended the connection to " + opened.name() + ".", e);
        }
    }

    private void becomeRoot(Shell user) throws IOException {
        String ids = user.output("echo \"$(id -u):$(id -g)\"");
        owner = ids.matches("\\d+:\\d+") ? ids : "";
        String path = user.output("printf %s \"$PATH\"");
        userEnvironment = "export "
                + ShellText.line(List.of("PATH=" + path, "HOME=" + user.output("printf %s \"$HOME\""))) + "; ";
        user.becomeRoot(control::password);
        user.run("PATH=" + ShellText.word(path) + ":$PATH");
        boolean wasRoot = owner.startsWith("0:");
        canDropRoot = !owner.isEmpty() && !wasRoot && user.succeeds("setpriv --reuid 0 --init-groups sh -c :");
        if (!canDropRoot && !wasRoot && !request.subject().command().isEmpty()) {
            control.remark("The command runs as root, as " + user.name() + " has no setpriv to start it as you.");
        }
    }
}
