package offbox.collect.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.diagnostics.Progress;
import offbox.text.Units;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** Copies files from the machine that records. It needs only sh and tar there, and uses cat, dd and rm where they exist. */
public final class TargetFiles {
    /** The vDSO is no file, but the shell has it in its memory, and may open that for dd. */
    private static final String VDSO_FROM_MEMORY = """
            while read -r range rest; do case $rest in *'[vdso]')
                first=$((0x${range%-*} / 4096)) end=$((0x${range#*-} / 4096))
                { dd bs=4096 skip=$first count=$((end - first)) <&6; } 6</proc/$$/mem
            esac; done </proc/$$/maps""";

    private static final String PRINT = "{ cat || while IFS= read -r line; do printf '%s\\n' \"$line\"; done; }";

    private final Shell shell;
    private final Progress progress;

    public TargetFiles(Shell shell, Progress progress) {
        this.shell = shell;
        this.progress = progress;
    }

    /**
     * Copies a regular file, following links; false if there is none that this user may read. tar gets it as its
     * standard input, because given a name it would read options and backslash escapes in it.
     */
    public boolean copy(String path, Path to) throws IOException {
        String script = "[ -f " + ShellText.path(path) + " ] && tar -chf - /proc/self/fd/0 <" + ShellText.path(path);
        return shell.read(script, reply -> {
            TarArchiveInputStream tar = new TarArchiveInputStream(reply);
            TarArchiveEntry entry = tar.getNextEntry();
            if (entry != null) {
                store(tar, to, "Fetching " + path + " (" + Units.bytes(entry.getSize()) + ")", entry.getSize());
            }
            return entry != null;
        });
    }

    /** Copies a text file of /proc, whose size of 0 would mislead tar. */
    public boolean copyText(String path, Path to) throws IOException {
        return copyOutput(PRINT + " <" + ShellText.path(path), path, to);
    }

    public boolean copyVdso(Path to) throws IOException {
        return copyOutput(VDSO_FROM_MEMORY, "the vDSO", to);
    }

    /** The names of the files in a recording that is a folder; none if the path is no such folder. */
    public List<String> partsOf(String folder) throws IOException {
        String script = "(cd " + ShellText.path(folder.startsWith("-") ? "./" + folder : folder)
                + " 2>/dev/null && for part in data data.[0-9]*; do [ -f \"$part\" ] && echo \"$part\"; done)";
        return shell.run(script)
                .output()
                .lines()
                .filter(TargetFiles::isRecordingPart)
                .toList();
    }

    public static boolean isRecordingPart(String name) {
        return name.matches("data(\\.[0-9]{1,7})?");
    }

    /** Without rm, the file is at least emptied. */
    public void delete(String path) throws IOException {
        shell.run("rm -f " + ShellText.path(path) + " || printf '' >" + ShellText.path(path));
    }

    /** A file's first 64 KiB, a character for each byte; empty if it cannot be read, or there is no dd. */
    public String head(String path) throws IOException {
        return shell.read(
                "dd bs=65536 count=1 <" + ShellText.path(path), reply -> new String(reply.readAllBytes(), ISO_8859_1));
    }

    /** A small text file, such as one of /proc; empty if it cannot be read. */
    public String text(String path) throws IOException {
        return shell.output(PRINT + " <" + ShellText.path(path));
    }

    /** A path that can be read here: the file itself if it is this machine's, else {@code copy}; null if neither. */
    public @Nullable Path reach(String path, Path copy) throws IOException {
        // What a path in /proc leads to can be gone at any moment.
        if (shell.isLocal()
                && path.startsWith("/")
                && !path.startsWith("/proc/")
                && new File(path).isFile()
                && new File(path).canRead()) {
            return Path.of(path);
        }
        return copy(path, copy) ? copy : null;
    }

    private boolean copyOutput(String script, String what, Path to) throws IOException {
        return shell.read(script, reply -> store(reply, to, "Fetching " + what, 0)) > 0;
    }

    private long store(InputStream content, Path to, String stage, long size) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long done = 0;
        try (OutputStream out = Files.newOutputStream(to)) {
            for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
                out.write(buffer, 0, count);
                done += count;
                progress.report(stage, size > 0 ? (double) done / size : Progress.UNKNOWN);
            }
        }
        return done;
    }
}
