package offbox.sources;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import offbox.bytes.BuildId;

/** One file that the user named. */
public final class GivenFile implements Source {
    private static final List<String> MARKS = List.of("unstripped", "debug", "dbg", "sym", "full", "elf", "orig");

    private final Candidate self;

    public GivenFile(Path file) {
        self = candidate(file);
    }

    public Candidate candidate() {
        return self;
    }

    @Override
    public Kind kind() {
        return Kind.FILE;
    }

    @Override
    public String name() {
        return self.label();
    }

    @Override
    public List<Candidate> at(String targetPath) {
        return List.of();
    }

    @Override
    public List<Candidate> filedUnder(BuildId id) {
        BuildId own = ElfIds.of(self.file());
        if (own == null) {
            own = self.filedUnder();
        }
        return own != null && own.matches(id) ? List.of(self) : List.of();
    }

    /** Also answers if it is called, say, {@code NAME.unstripped} or {@code NAME-debug}. */
    @Override
    public List<Candidate> named(String name) {
        String own = TargetPaths.name(self.targetPath());
        boolean marked = own.length() > name.length()
                && own.startsWith(name)
                && ".-_".indexOf(own.charAt(name.length())) >= 0
                && MARKS.contains(own.substring(name.length() + 1));
        return own.equals(name) || marked ? List.of(self) : List.of();
    }

    @Override
    public List<Candidate> beside(Candidate file, String path) {
        try {
            Path other = file.file().resolveSibling(path);
            return !path.startsWith("/") && Files.isRegularFile(other) ? List.of(candidate(other)) : List.of();
        } catch (InvalidPathException e) {
            return List.of();
        }
    }

    private Candidate candidate(Path file) {
        return new Candidate(this, file.toAbsolutePath().toString().replace('\\', '/'), file, file.toString());
    }
}
