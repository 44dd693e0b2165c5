package offbox.symbols.search;

import java.nio.file.Path;
import offbox.bytes.BuildId;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import offbox.elf.Segment;
import offbox.sources.Candidate;
import offbox.sources.Source;
import org.jspecify.annotations.Nullable;

/**
 * An ELF file that a source offered.
 *
 * @param candidate null for the running kernel's vDSO, which is no file
 * @param inflated whether the file itself is compressed, as modules often are
 * @param start where it lies in the file, if that is a zip; else 0
 */
public record FoundElf(@Nullable Candidate candidate, ElfFile elf, boolean inflated, long start) {
    public FoundElf(@Nullable Candidate candidate, ElfFile elf, boolean inflated) {
        this(candidate, elf, inflated, 0);
    }

    public String label() {
        return candidate == null ? "the running kernel's vDSO" : candidate.label();
    }

    public String sourceName() {
        return candidate == null ? "this machine" : candidate.source().name();
    }

    public boolean isOfThisMachine() {
        return candidate == null || candidate.source().kind() == Source.Kind.THIS_MACHINE;
    }

    boolean isAt(Path file) {
        return candidate != null && candidate.file().equals(file);
    }

    public boolean hasId(BuildId id) {
        BuildId own = elf.buildId();
        return own != null && own.matches(id);
    }

    /** False for a separate debug file. */
    public boolean hasCode() {
        for (Section section : elf.sections()) {
            if (section.isExecutable() && section.hasData() && section.size() > 0) {
                return true;
            }
        }
        return elf.sections().isEmpty();
    }

    public boolean hasDwarf() {
        return elf.hasSection(".debug_info");
    }

    /** What is wrong with its headers, or null. */
    @Nullable
    String damage() {
        for (Segment segment : elf.segments()) {
            if (segment.isLoaded() && !elf.bytes().holds(segment.offset(), segment.fileSize()) && hasCode()) {
                return "it is cut off";
            }
        }
        return elf.damage();
    }

    boolean isSameBuild(FoundElf other) {
        BuildId id = elf.buildId();
        long size = elf.bytes().size();
        return id != null
                ? other.hasId(id)
                : size == other.elf.bytes().size()
                        && size < Integer.MAX_VALUE
                        && elf.bytes().buffer(0, size).equals(other.elf.bytes().buffer(0, size));
    }
}
