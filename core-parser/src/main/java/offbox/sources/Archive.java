package offbox.sources;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import offbox.bytes.BuildId;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.diagnostics.Wording;
import offbox.sources.ArchiveIndex.Member;
import org.jspecify.annotations.Nullable;

/** A {@code perf archive}, or any tar of the target's files. Whoever needs it first unpacks it; the others wait. */
public final class Archive implements Source {
    private final Path file;
    private final Cache cache;
    private final Progress progress;
    private final Problems problems;

    private final CandidateIndex byPath = new CandidateIndex();
    private final CandidateIndex byName = new CandidateIndex();
    private final CandidateIndex byId = new CandidateIndex();
    private final Map<String, String> links = new HashMap<>();
    private boolean indexed;
    private boolean whole;
    private int programs;

    Archive(Path file, Cache cache, Progress progress, Problems problems) {
        this.file = file;
        this.cache = cache;
        this.progress = progress;
        this.problems = problems;
    }

    @Override
    public Kind kind() {
        return Kind.ARCHIVE;
    }

    @Override
    public String name() {
        return Archives.nameOf(file);
    }

    /** Whether it was read to its end. If not, a diagnostic says why. */
    public boolean isWhole() {
        index();
        return whole;
    }

    /** Whether it holds any program or library; the vDSO does not count. */
    public boolean holdsPrograms() {
        index();
        return programs > 0;
    }

    @Override
    public List<Candidate> at(String targetPath) {
        index();
        List<Candidate> direct = byPath.get(TargetPaths.normalize(targetPath));
        String resolved = direct.isEmpty() ? resolve("", targetPath, new int[] {RootedTree.MOST_LINKS}) : null;
        return resolved == null ? direct : byPath.get(resolved);
    }

    @Override
    public List<Candidate> filedUnder(BuildId id) {
        index();
        return byId.get(id.comparable());
    }

    @Override
    public List<Candidate> named(String name) {
        index();
        return byName.get(name);
    }

    @Override
    public List<Candidate> startingWith(String prefix) {
        index();
        return byName.startingWith(prefix);
    }

    /** Throws {@link CancellationException} if the load is called off; a later call then starts again. */
    synchronized void index() {
        if (indexed) {
            return;
        }
        try {
            index(Archives.unpack(file, cache, progress));
        } catch (InputException e) {
            problems.warn(String.valueOf(e.getMessage()), "An unpacked archive can be given with --symbols.");
        }
        indexed = true;
    }

    private void index(Archives.Unpacked unpacked) {
        for (Member member : unpacked.index().members()) {
            if (member.stored().isEmpty()) {
                links.put(member.path(), member.link());
            } else {
                add(member, unpacked.folder().resolve(member.stored()));
            }
        }
        String damage = unpacked.index().damage();
        int files = unpacked.index().members().size() - links.size();
        whole = damage.isEmpty();
        if (whole) {
            return;
        }
        if (files == 0 && !TarEntries.isTar(Archives.firstBlock(file))) {
            problems.warn(
                    name() + " is not a tar archive, or is damaged from its start, so nothing in it is used.",
                    "Give the file that 'perf archive' wrote; for a single binary or a folder use --symbols.");
        } else {
            problems.warn(
                    name() + " is damaged (" + damage + "); " + Wording.count(files, "file")
                            + " before the damage can be used.",
                    "Copy it from the target again.");
        }
    }

    private void add(Member member, Path stored) {
        Candidate candidate =
                new Candidate(this, member.path(), stored, name() + ":" + BuildIdLayout.abridged(member.path()));
        String targetPath = candidate.targetPath();
        byPath.add(targetPath, candidate);
        byName.add(TargetPaths.name(targetPath), candidate);
        BuildId own = member.buildId().isEmpty() ? null : new BuildId(member.buildId());
        BuildId filed = candidate.filedUnder();
        if (own != null) {
            byId.add(own.comparable(), candidate);
        }
        if (filed != null && (own == null || !own.matches(filed))) {
            byId.add(filed.comparable(), candidate);
        }
        programs += member.elf() && !targetPath.contains("[vdso") ? 1 : 0;
    }

    /** Follows the archive's own links. Null for a loop. */
    private @Nullable String resolve(String start, String path, int[] linksLeft) {
        String current = path.startsWith("/") ? "" : start;
        for (String part : TargetPaths.parts(path)) {
            String next = part.equals("..") ? TargetPaths.parent(current) : current + "/" + part;
            String target = links.get(next);
            if (target != null) {
                next = --linksLeft[0] < 0 ? null : resolve(current, target, linksLeft);
            }
            if (next == null) {
                return null;
            }
            current = next;
        }
        return current;
    }
}
