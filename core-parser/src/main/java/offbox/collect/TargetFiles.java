package offbox.collect;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.diagnostics.Progress;
import offbox.export.Escape;
import offbox.text.Units;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Copies files from the other machine. It needs only sh and tar there, and uses cat, dd and rm where they exist. */
final class TargetFiles {
    /** The vDSO is no file, but the shell has it in its memory, and may open that for dd. */
    private static final String VDSO_FROM_MEMORY = """
            while read -r range rest; do case $rest in *'[vdso]')
                first=$((0x${range%-*} / 4096)) end=$((0x${range#*-} / 4096))
                { dd bs=4096 skip=$first count=$((end - first)) <&6; } 6</proc/$$/mem
            esac; done </proc/$$/maps""";

    private final SshSession session;
    private final Progress progress;

    TargetFiles(SshSession session, Progress progress) {
        this.session = session;
        this.progress = progress;
    }

    /** A path as a word of a script. Only a leading "~/" means anything to the shell. */
    static String word(String path) {
        return path.startsWith("~/")
                ? "\"$HOME\"/" + Escape.shell(List.of(path.substring(2)))
                : Escape.shell(List.of(path));
    }

    /**
     * Copies a regular file, following links; false if there is none that this user may read. tar gets it as its
     * standard input, because given a name it would read options and backslash escapes in it.
     */
    boolean copy(String path, Path to) throws IOException {
        String script = "[ -f " + word(path) + " ] && tar -chf - /proc/self/fd/0 <" + word(path);
        return session.read(script, reply -> {
            TarArchiveInputStream tar = new TarArchiveInputStream(reply);
            TarArchiveEntry entry = tar.getNextEntry();
            if (entry != null) {
                store(tar, to, "Fetching " + path + " (" + Units.bytes(entry.getSize()) + ")", entry.getSize());
            }
            return entry != null;
        });
    }

    /** Copies a text file of /proc, whose size of 0 would mislead tar. */
    boolean copyText(String path, Path to) throws IOException {
        return copyOutput(
                "{ cat || while IFS= read -r line; do printf '%s\\n' \"$line\"; done; } <" + word(path), path, to);
    }

    boolean copyVdso(Path to) throws IOException {
        return copyOutput(VDSO_FROM_MEMORY, "the vDSO", to);
    }

    /** The names of the files in a recording that is a folder; none if the path is no such folder. */
    List<String> partsOf(String folder) throws IOException {
        String script = "(cd " + word(folder.startsWith("-") ? "./" + folder : folder)
                + " 2>/dev/null && for part in data data.[0-9]*; do [ -f \"$part\" ] && echo \"$part\"; done)";
        return session.run(script)
                .output()
                .lines()
                .filter(TargetFiles::isRecordingPart)
                .toList();
    }

    static boolean isRecordingPart(String name) {
        return name.matches("data(\\.[0-9]{1,7})?");
    }

    /** Without rm, the file is at least emptied. */
    void delete(String path) throws IOException {
        session.run("rm -f " + word(path) + " || printf '' >" + word(path));
    }

    private boolean copyOutput(String script, String what, Path to) throws IOException {
        return session.read(script, reply -> store(reply, to, "Fetching " + what, 0)) > 0;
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
