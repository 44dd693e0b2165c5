package offbox.symbols.search;

import java.util.ArrayList;
import java.util.List;
import offbox.bytes.BuildId;
import offbox.dwarf.info.CompanionFiles;
import offbox.elf.ElfFile;
import offbox.sources.Candidate;
import offbox.sources.Source;
import offbox.sources.TargetPaths;
import offbox.sources.UsedFile;
import org.jspecify.annotations.Nullable;

/** Finds the files that a binary's DWARF refers to. */
public final class Companions implements CompanionFiles {
    private final BinaryLookup search;
    private final FoundElf binary;
    private final FoundElf debug;

    public Companions(BinaryLookup search, FoundElf binary, FoundElf debug) {
        this.search = search;
        this.binary = binary;
        this.debug = debug;
    }

    @Override
    public @Nullable ElfFile supplement(String path, @Nullable BuildId id) {
        String name = TargetPaths.name(path);
        FoundElf found = first(beside(debug, path), id);
        for (Source source : search.sources.all()) {
            if (found == null && id != null) {
                found = first(source.filedUnder(id), id);
            }
            // Without an id, this machine's file of that path may be any build's.
            if (found == null && (id != null || source.kind() != Source.Kind.THIS_MACHINE)) {
                found = first(byPathOrName(source, path), id);
            }
            if (found == null && id != null) {
                found = first(source.search(id), id);
            }
        }
        if (found == null && id != null) {
            found = first(search.sources.debuginfod().debugInfo(id, name), id);
        }
        return needed(found, UsedFile.Role.SUPPLEMENT, path.startsWith("/") ? path : "/usr/lib/debug/.dwz/" + name);
    }

    @Override
    public @Nullable ElfFile splitUnit(@Nullable String compilationFolder, String name) {
        String path = name.startsWith("/") || compilationFolder == null ? name : compilationFolder + "/" + name;
        return needed(split(path, List.of(name, TargetPaths.name(name))), UsedFile.Role.SPLIT_DWARF, path);
    }

    @Override
    public @Nullable ElfFile splitPackage() {
        String path = search.recorded.path() + ".dwp";
        Candidate origin = binary.candidate();
        String copy = origin == null ? path : origin.targetPath() + ".dwp";
        FoundElf found = split(path, List.of(TargetPaths.name(path), TargetPaths.name(copy)));
        if (found == null) {
            return null;
        }
        search.use(UsedFile.Role.SPLIT_DWARF, path, found);
        return found.elf();
    }

    private @Nullable FoundElf split(String path, List<String> namesBeside) {
        List<Candidate> near = new ArrayList<>();
        for (String name : namesBeside) {
            near.addAll(beside(debug, name));
            near.addAll(beside(binary, name));
        }
        FoundElf found = null;
        for (Source source : search.sources.all()) {
            if (found == null && source.kind() == Source.Kind.THIS_MACHINE) {
                found = first(near, null);
            }
            if (found == null) {
                found = first(byPathOrName(source, path), null);
            }
        }
        return found != null ? found : first(near, null);
    }

    /** Of several files with the name, those whose path agrees the furthest come first. */
    private static List<Candidate> byPathOrName(Source source, String path) {
        List<Candidate> found = new ArrayList<>(BinaryLookup.at(source, path));
        if (found.isEmpty() && source.kind() != Source.Kind.SYSROOT) {
            found.addAll(source.named(TargetPaths.name(path)));
            found.sort((one, other) ->
                    TargetPaths.commonTail(other.targetPath(), path) - TargetPaths.commonTail(one.targetPath(), path));
        }
        return found;
    }

    private static List<Candidate> beside(FoundElf found, String path) {
        Candidate origin = found.candidate();
        return origin == null ? List.of() : origin.source().beside(origin, path);
    }

    private @Nullable FoundElf first(List<Candidate> candidates, @Nullable BuildId id) {
        for (Candidate candidate : candidates) {
            FoundElf found = search.open(candidate);
            if (found != null && (id == null || found.hasId(id))) {
                return found;
            }
            if (found != null) {
                search.reject(found.label(), "it is the shared debug file of another build");
            }
        }
        return null;
    }

    private @Nullable ElfFile needed(@Nullable FoundElf found, UsedFile.Role role, String path) {
        String absolute = TargetPaths.normalize(path);
        if (found == null) {
            search.missingCompanion(absolute);
            return null;
        }
        search.use(role, absolute, found);
        return found.elf();
    }
}
