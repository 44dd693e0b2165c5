package offbox.collect;

import static offbox.collect.RecordRequest.require;

import java.util.List;
import java.util.Set;
import offbox.collect.inspect.LanguageRuntime;
import offbox.collect.shell.ShellText;
import org.jspecify.annotations.Nullable;

/**
 * Whose work is recorded.
 *
 * @param command what to run; with {@code wholeMachine}, it only sets how long
 * @param folder where the command starts; empty for the current folder, which over ssh is the home folder
 * @param pids running processes, whose descendants count too
 * @param runtimes those to prepare for; null to recognise them
 */
public record RecordSubject(
        List<String> command,
        String folder,
        List<Integer> pids,
        boolean wholeMachine,
        @Nullable Set<LanguageRuntime> runtimes) {
    /** Throws {@link IllegalArgumentException} with a message for the user. */
    public RecordSubject {
        command = List.copyOf(command);
        pids = List.copyOf(pids);
        require(
                !command.isEmpty() || !pids.isEmpty() || wholeMachine,
                "Give a command to run, or the id of a running process.");
        require(command.isEmpty() || pids.isEmpty(), "Give either a command or a process id, not both.");
        require(!wholeMachine || pids.isEmpty(), "Record either the whole machine or some processes, not both.");
        require(folder.isEmpty() || !command.isEmpty(), "A working folder needs a command to start in it.");
    }

    public static RecordSubject ofCommand(List<String> command) {
        return new RecordSubject(command, "", List.of(), false, null);
    }

    public static RecordSubject ofProcesses(List<Integer> pids) {
        return new RecordSubject(List.of(), "", pids, false, null);
    }

    /** The start of a script that changes to the command's folder. */
    String enterFolder() {
        return folder.isEmpty() ? "" : "CDPATH= cd -- " + ShellText.path(folder) + " || exit; ";
    }
}
