package offbox.collect.shell;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalInt;

/** A job of a {@link Shell}. Its output, and between that its pid and its end, come on the shell's standard error. */
final class BackgroundJob implements Job {
    /**
     * Runs a script (1) whose output goes through a relay that outlives the connection, or perf would die of SIGPIPE
     * before completing its file. The marker (2) sets the job's own news apart.
     */
    static final String SCRIPT = """
            { ( { { %1$s
            } 7<&- 9>&- & echo '%2$s'pid $!; wait $! 2>/dev/null; echo '%2$s'ended $?; } 2>&1 | {
                trap '' PIPE
                cat || while IFS= read -r line; do printf '%%s\\n' "$line"; done
            } >&9 2>/dev/null ) </dev/null >/dev/null 2>&1 & }""";

    static final String SIGNAL = "signal";

    private final Transcript transcript;
    private int pid;
    private OptionalInt status = OptionalInt.empty();
    private boolean signalled;

    BackgroundJob(Transcript transcript) throws IOException {
        this.transcript = transcript;
        while (pid == 0) {
            hear(Duration.ofSeconds(1));
        }
    }

    @Override
    public int pid() {
        return pid;
    }

    @Override
    public OptionalInt awaitEnd(Duration patience) throws IOException {
        if (status.isEmpty()) {
            hear(patience);
        }
        return status;
    }

    @Override
    public boolean hasSignalled() {
        return signalled;
    }

    @Override
    public String recentOutput() {
        return transcript.recent();
    }

    private void hear(Duration patience) throws IOException {
        String[] news = transcript.awaitNews(patience).split(" ", 2);
        switch (news[0]) {
            case "pid" -> pid = Integer.parseInt(news[1]);
            case "ended" -> status = OptionalInt.of(Integer.parseInt(news[1]));
            case SIGNAL -> signalled = true;
            case Transcript.CLOSED -> throw new EOFException("the connection ended");
            default -> {}
        }
    }
}
