package offbox.unwind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import offbox.arch.Architecture;
import offbox.binaries.RecordedBinary;
import offbox.unwind.tree.Location;
import org.jspecify.annotations.Nullable;

/** The binaries and sites of one recording, shared by all threads that unwind it. */
public final class CodeCatalog {
    private final @Nullable Architecture arch;
    private final Opener opener;

    private final List<CodeFile> files = new ArrayList<>();
    private final List<Site> sites = new ArrayList<>();
    private final CodeFile unmapped = new CodeFile(this, null, null, false);

    /** Looks for a binary's files, when a stack first needs them. */
    public interface Opener {
        CodeSource open(RecordedBinary binary, @Nullable Architecture arch);
    }

    /** With no {@code arch}, only the chains that the kernel recorded can be read. {@code ofJvm} is asked of JIT code. */
    public CodeCatalog(
            @Nullable Architecture arch,
            List<RecordedBinary> binaries,
            Predicate<RecordedBinary> ofJvm,
            Opener opener) {
        this.arch = arch;
        this.opener = opener;
        for (int marker = 0; marker < Location.MARKER_SITES; marker++) {
            sites.add(new Site(marker, unmapped, 0, 0));
        }
        for (RecordedBinary binary : binaries) {
            files.add(new CodeFile(
                    this,
                    binary,
                    arch != null && binary.wordSize() == 4 ? arch.compat() : arch,
                    binary.kind() == RecordedBinary.Kind.JIT && ofJvm.test(binary)));
        }
    }

    public @Nullable Architecture architecture() {
        return arch;
    }

    /** The files in the order of their binaries, which is how mappings refer to them. */
    public List<CodeFile> files() {
        return files;
    }

    /** All sites so far, by id. Ids depend on how threads happened to run, so nothing in a result may. */
    public synchronized List<Site> sites() {
        return new ArrayList<>(sites);
    }

    synchronized Site site(int id) {
        return sites.get(id);
    }

    CodeFile unmapped() {
        return unmapped;
    }

    public boolean hasJvm() {
        boolean any = false;
        for (CodeFile file : files) {
            any |= file.isOfJvm();
        }
        return any;
    }

    synchronized Site newSite(CodeFile file, long located, int generation) {
        Site site = new Site(sites.size(), file, located, generation);
        sites.add(site);
        return site;
    }

    CodeSource open(RecordedBinary binary, @Nullable Architecture code) {
        return opener.open(binary, code);
    }
}
