package offbox.collect.probes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.bytes.BuildId;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.TargetFiles;
import offbox.demangle.Demangled;
import offbox.demangle.Demangler;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.elf.Symbol;
import offbox.elf.SymbolTable;
import offbox.sources.TargetPaths;
import org.jspecify.annotations.Nullable;

/** Finds where in its binaries a function starts, by a name as people write it. */
public final class ProbeSites {
    /** The compiler's copies of a whole function. A part that it split off, such as .cold, is entered without a call. */
    private static final Pattern CLONE = Pattern.compile("(\\.(constprop|isra|lto_priv|llvm|__uniq)(\\.\\d+)?)+$");

    private static final Pattern LINKED_LIBRARY = Pattern.compile("=> (/.*) \\(0x");
    private static final int MOST_SUGGESTIONS = 5;

    private final Shell shell;
    private final TargetFiles files;
    private final Path scratch;
    private final List<Path> debugFiles;
    private final Map<String, Optional<ElfFile>> opened = new HashMap<>();
    /** Of the first binary that has any; the shortest differ the least. */
    private final SortedSet<String> similar =
            new TreeSet<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    /**
     * A function to probe.
     *
     * @param binary where the machine reaches its file
     * @param offsets in that file; overloads, template instances and clones each have one
     * @param mayThrow the binary has C++ or Rust code that unwinds through callers
     */
    public record Sites(String name, String binary, SortedSet<Long> offsets, boolean mayThrow) {}

    /** @param debugFiles the user's own, on this machine; one of the same build names a stripped binary */
    public ProbeSites(Shell shell, TargetFiles files, Path scratch, List<Path> debugFiles) {
        this.shell = shell;
        this.files = files;
        this.scratch = scratch;
        this.debugFiles = debugFiles;
    }

    /** The libraries that these programs are linked with, where the machine has an ldd. */
    public List<String> librariesOf(List<String> programs) throws IOException {
        return programs.isEmpty()
                ? List.of()
                : LINKED_LIBRARY
                        .matcher(shell.output("ldd " + ShellText.line(programs)))
                        .results()
                        .map(found -> found.group(1))
                        .distinct()
                        .toList();
    }

    /**
     * Looks in the first binary that has the function.
     *
     * @param function NAME, or NAME@BINARY with a path or the start of a file's name
     * @param binaries the programs first, then their libraries
     * @throws InputException if there is no such function, or it must not be probed
     */
    public Sites find(String function, List<String> binaries, String enterFolder) throws IOException {
        int at = function.indexOf('@');
        String name = (at < 0 ? function : function.substring(0, at)).strip();
        List<String> searched = at < 0 ? binaries : named(function.substring(at + 1), binaries, enterFolder);
        similar.clear();
        for (String binary : searched) {
            ElfFile elf = open(binary);
            if (elf == null) {
                continue;
            }
            if (Stream.of(".gopclntab", ".go.buildinfo", ".note.go.buildid")
                    .anyMatch(section -> elf.section(section) != null)) {
                throw new InputException(
                        binary
                                + " is a Go program, which a return probe would crash: Go moves its stacks. Record it without --function.");
            }
            SortedSet<Long> offsets = offsetsOf(name, elf);
            if (!offsets.isEmpty()) {
                return new Sites(
                        name,
                        binary,
                        offsets,
                        elf.section(".gcc_except_table") != null
                                && !TargetPaths.name(binary).startsWith("libc."));
            }
        }
        throw new InputException(notFound(name, searched));
    }

    private String notFound(String name, List<String> searched) {
        if (searched.isEmpty()) {
            return "Offbox cannot tell which binary has " + name + "; name it: --function " + name + "@/path/to/binary";
        }
        return "No function " + name + " is in " + searched.get(0)
                + (searched.size() > 1 ? " or the binaries with it. " : ". ")
                + (similar.isEmpty()
                        ? ""
                        : "Did you mean "
                                + similar.stream().limit(MOST_SUGGESTIONS).collect(Collectors.joining(", ")) + "? ")
                + "A function that was inlined everywhere cannot be probed. For another binary write NAME@BINARY, and for a stripped one add its debug file with --symbols.";
    }

    private List<String> named(String binary, List<String> binaries, String enterFolder) throws IOException {
        List<String> known = binaries.stream()
                .filter(path -> (path.endsWith(binary) && binary.startsWith("/"))
                        || TargetPaths.name(path).matches("(lib)?" + Pattern.quote(binary) + "([.-].*)?"))
                .toList();
        if (!known.isEmpty()) {
            return known;
        }
        String path = binary.startsWith("/") ? binary : shell.output("(" + enterFolder + "pwd)") + "/" + binary;
        if (open(path) == null) {
            throw new InputException(binary + " is no program or library on " + shell.name() + "; give its full path.");
        }
        return List.of(path);
    }

    private SortedSet<Long> offsetsOf(String name, ElfFile elf) throws IOException {
        // Mangling keeps identifiers as they are, so most symbols need not be demangled to rule them out.
        String identifier = name.replaceAll("[(<].*", "")
                .replaceAll("operator\\W.*|operator$", "")
                .replaceAll(".*\\W(?=\\w)|\\W+$", "")
                .toLowerCase(Locale.ROOT);
        String wanted = name.replace(" ", "");
        boolean suggests = similar.isEmpty();
        SortedSet<Long> exact = new TreeSet<>();
        Map<String, SortedSet<Long>> byLongerName = new TreeMap<>();
        for (Symbol symbol : SymbolTable.of(elf, debugFileOf(elf)).functions()) {
            long offset = elf.offsetOf(symbol.start());
            String plain = CLONE.matcher(symbol.name()).replaceFirst("");
            if (offset < 0
                    || !plain.toLowerCase(Locale.ROOT).contains(identifier)
                    || plain.matches(".*\\.(cold|part)\\b.*")) {
                continue;
            }
            Demangled readable = Demangler.demangle(plain);
            if (Stream.of(symbol.name(), plain, readable.brief(), readable.full())
                    .anyMatch(form -> form.replace(" ", "").equals(wanted))) {
                exact.add(offset);
            } else if (readable.brief().endsWith("::" + name)) {
                byLongerName
                        .computeIfAbsent(readable.brief(), unused -> new TreeSet<>())
                        .add(offset);
            } else if (suggests && !readable.brief().startsWith("_")) {
                similar.add(readable.brief());
            }
        }
        if (exact.isEmpty() && byLongerName.size() > 1) {
            throw new InputException(
                    name + " could be " + String.join(" or ", byLongerName.keySet()) + "; give one of these names.");
        }
        return exact.isEmpty() ? byLongerName.values().stream().findFirst().orElse(exact) : exact;
    }

    private @Nullable ElfFile debugFileOf(ElfFile elf) throws IOException {
        BuildId id = elf.buildId();
        if (id == null || elf.hasSection(".symtab")) {
            return null;
        }
        for (Path file : debugFiles) {
            ElfFile given = Files.isRegularFile(file) ? elfOrNull(file) : null;
            if (given != null && id.equals(given.buildId())) {
                return given;
            }
        }
        return open("/usr/lib/debug/.build-id/" + id.hex().substring(0, 2) + "/"
                + id.hex().substring(2) + ".debug");
    }

    private @Nullable ElfFile open(String path) throws IOException {
        Optional<ElfFile> elf = opened.get(path);
        if (elf == null) {
            Path file = files.reach(path, scratch.resolve("probed-" + opened.size()));
            elf = Optional.ofNullable(file == null ? null : elfOrNull(file));
            opened.put(path, elf);
        }
        return elf.orElse(null);
    }

    private static @Nullable ElfFile elfOrNull(Path file) throws IOException {
        try {
            return ElfFile.open(file);
        } catch (MalformedException noBinary) {
            return null;
        }
    }
}
