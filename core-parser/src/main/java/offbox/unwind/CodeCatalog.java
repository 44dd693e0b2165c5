package offbox.unwind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import offbox.arch.Architecture;
import offbox.binaries.RecordedBinary;
import offbox.symbols.ResolvedBinary;
import org.jspecify.annotations.Nullable;

/** The binaries and sites of one recording, shared by all threads that unwind it. */
public final class CodeCatalog {
    private final @Nullable Architecture arch;
    private final Function<RecordedBinary, ResolvedBinary> resolver;
    private final Map<RecordedBinary, CodeFile> files = new HashMap<>();
    private final List<Site> sites = new ArrayList<>();
    private final CodeFile unmapped = new CodeFile(this, null, null);

    /** With no {@code arch}, only the chains that the kernel recorded can be read. */
    public CodeCatalog(@Nullable Architecture arch, Function<RecordedBinary, ResolvedBinary> resolver) {
        this.arch = arch;
        this.resolver = resolver;
        for (int marker = 0; marker < Location.MARKER_SITES; marker++) {
            sites.add(new Site(marker, unmapped, 0, 0));
        }
    }

    public @Nullable Architecture architecture() {
        return arch;
    }

    /** The files in the order of their binaries, which is how mappings refer to them. */
    public synchronized List<CodeFile> filesOf(List<RecordedBinary> binaries) {
        List<CodeFile> list = new ArrayList<>(binaries.size());
        for (RecordedBinary binary : binaries) {
            CodeFile file = files.get(binary);
            if (file == null) {
                file = new CodeFile(this, binary, arch != null && binary.wordSize() == 4 ? arch.compat() : arch);
                files.put(binary, file);
            }
            list.add(file);
        }
        return list;
    }

    /** All sites so far, by id. Ids depend on how threads happened to run, so nothing in a result may. */
    public synchronized List<Site> sites() {
        return new ArrayList<>(sites);
    }

    CodeFile unmapped() {
        return unmapped;
    }

    synchronized Site newSite(CodeFile file, long located, int generation) {
        Site site = new Site(sites.size(), file, located, generation);
        sites.add(site);
        return site;
    }

    ResolvedBinary resolve(RecordedBinary binary) {
        return resolver.apply(binary);
    }
}
