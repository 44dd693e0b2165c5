package offbox.annotate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import offbox.analysis.Analysis;
import offbox.analysis.tree.TopDownTree;
import offbox.annotate.Annotation.Block;
import offbox.arch.Architectures;
import offbox.binaries.Binary;
import offbox.binaries.Provenance;
import offbox.binaries.RecordedBinary;
import offbox.binaries.Target;
import offbox.demangle.PlainName;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.elf.ElfFile;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.StackFrame;
import offbox.sources.SymbolOptions;
import offbox.symbols.ResolvedBinary;
import offbox.symbols.SymbolResolver;
import org.jspecify.annotations.Nullable;

/**
 * Annotates the functions of one profile. A profile holds neither code nor sources, so this looks for them again;
 * what it cannot find costs only text, never a number. One thread may use it at a time.
 */
public final class Annotator implements AutoCloseable {
    /**
     * Where code and sources are.
     *
     * @param recording the file that the profile was loaded from; null for standard input
     * @param environment has PATH and OBJDUMP
     */
    public record Setup(
            @Nullable Path recording,
            SymbolOptions symbols,
            List<Path> sourceFolders,
            Map<String, String> environment) {}

    private record CodeKey(int function, boolean withInlinedCopies, AssemblySyntax syntax) {}

    private final Profile profile;
    private final Setup setup;
    private final Progress progress;
    private final SourceFinder finder;
    private volatile @Nullable SymbolResolver resolver;
    private Map<CodeKey, FunctionCode> latestCode = Map.of();

    public Annotator(Profile profile, Setup setup, Progress progress) {
        this.profile = profile;
        this.setup = setup;
        this.progress = progress;
        Path recording = setup.recording();
        finder = new SourceFinder(
                setup.sourceFolders(),
                recording == null
                        ? null
                        : recording.toAbsolutePath().normalize().getParent(),
                !setup.symbols().noHost() && setup.symbols().sysroot() == null);
    }

    /** False for markers, collapsed binaries and the functions of folded stacks. */
    public static boolean canAnnotate(Analysis analysis, int function) {
        return !analysis.functions().isStandIn(function) && analysis.functions().binary(function) != null;
    }

    /**
     * Annotates a function that {@link #canAnnotate} accepts.
     *
     * @param located files that the user picked, by the paths that they stand for
     */
    public Annotation annotate(Analysis analysis, int function, AssemblySyntax syntax, Map<String, Path> located) {
        TopDownTree tree = analysis.topDownByFrame();
        CodeKey key = new CodeKey(function, analysis.query().shape().inlined(), syntax);
        FunctionCode known = latestCode.get(key);
        FunctionCode code = known != null ? known : read(key, tree);
        latestCode = Map.of(key, code);
        FunctionCosts costs = new FunctionCosts(tree, function, code::startOf);
        List<Block> blocks = charged(code.blocks(), costs);
        List<SourceFile> files = new ArrayList<>();
        linesByFile(blocks, costs).forEach((path, lines) -> {
            Path file = located.containsKey(path) ? located.get(path) : finder.find(path, resolvedIfAny(function));
            files.add(SourceAge.checked(
                    SourceReader.read(path, file, lines), resolvedIfAny(function), setup.recording()));
        });
        String script = analysis.functions().sourceFile(function);
        if (files.isEmpty() && script != null && script.endsWith(".py")) {
            Path file =
                    located.containsKey(script) ? located.get(script) : finder.find(script, resolvedIfAny(function));
            String name =
                    PlainName.withoutLabel(analysis.functions().get(function).fullName());
            files.add(SourceReader.readDefinition(script, file, name, costs.whole()));
        }
        files.sort(Comparator.comparingLong(SourceFile::total).reversed());
        return new Annotation(analysis, function, costs.whole(), files, blocks, code.problem());
    }

    /** Stops background work. Any thread may call it. */
    @Override
    public void close() {
        SymbolResolver started = resolver;
        if (started != null) {
            started.close();
        }
    }

    private FunctionCode read(CodeKey key, TopDownTree tree) {
        Function function = profile.stacks().functions().get(key.function());
        List<StackFrame> frames = new ArrayList<>();
        for (StackFrame frame : profile.stacks().frames()) {
            if (frame.function() == key.function() && (key.withInlinedCopies() || !frame.inlined())) {
                frames.add(frame);
            }
        }
        FunctionCosts byAddress = new FunctionCosts(tree, key.function(), address -> address);
        Map<Long, Long> totals = new HashMap<>();
        frames.forEach(frame -> totals.computeIfAbsent(
                frame.address(), address -> byAddress.ofInstruction(address).total()));
        frames.sort(Comparator.comparingLong(frame -> -totals.getOrDefault(frame.address(), 0L)));
        try {
            BinaryCode code = codeOf(profile.binaries().get(function.binary()));
            return FunctionCode.read(function, frames, key.withInlinedCopies(), code, key.syntax());
        } catch (NoCodeException reason) {
            return FunctionCode.missing(function, frames, reason);
        }
    }

    private BinaryCode codeOf(Binary binary) throws NoCodeException {
        RecordedBinary.Kind kind = binary.recorded().kind();
        if (kind == RecordedBinary.Kind.OPAQUE) {
            throw new NoCodeException("The recording does not tell what code ran in " + binary.name(), null);
        }
        if (kind == RecordedBinary.Kind.JIT || kind == RecordedBinary.Kind.BPF) {
            throw new NoCodeException(
                    "This code was made at run time and is in no binary",
                    kind == RecordedBinary.Kind.JIT ? "Record with -k mono, and run perf inject --jit." : null);
        }
        String remedy = kind == RecordedBinary.Kind.KERNEL
                ? "Add the kernel image with --vmlinux."
                : "Add it with --symbols, --archive or --sysroot.";
        // Without the file, the profile's addresses are not those of the file that might be found now.
        ResolvedBinary resolved = binary.status().usable() ? resolve(binary) : null;
        ElfFile elf = resolved == null ? null : resolved.code();
        if (resolved == null || elf == null) {
            throw new NoCodeException("The code of " + binary.name() + " was not found", remedy);
        }
        String arch = profile.info().arch();
        return new BinaryCode(resolved, elf, arch == null ? null : Architectures.named(arch), setup.environment());
    }

    private @Nullable ResolvedBinary resolvedIfAny(int function) {
        try {
            return resolve(profile.binaries()
                    .get(profile.stacks().functions().get(function).binary()));
        } catch (NoCodeException toldWithTheCode) {
            return null;
        }
    }

    private ResolvedBinary resolve(Binary binary) throws NoCodeException {
        RecordingInfo info = profile.info();
        Target target = new Target(info.arch(), info.hostname(), info.kernelRelease());
        SymbolResolver started = resolver;
        if (started == null) {
            try {
                started = SymbolResolver.start(setup.symbols(), setup.recording(), progress);
            } catch (InputException e) {
                throw new NoCodeException("A source of symbols is gone", e.getMessage());
            }
            started.expect(profile.binaries().stream().map(Binary::recorded).toList(), target, Provenance.UNKNOWN);
            resolver = started;
        }
        return started.resolve(binary.recorded(), target);
    }

    private static List<Block> charged(List<Block> blocks, FunctionCosts costs) {
        List<Block> charged = new ArrayList<>();
        for (Block block : blocks) {
            charged.add(new Block(
                    block.host(),
                    block.instructions().stream()
                            .map(instruction -> instruction.charged(costs.ofInstruction(instruction.address())))
                            .toList()));
        }
        charged.sort(Comparator.comparingLong(block -> -block.instructions().stream()
                .mapToLong(instruction -> instruction.charge().total())
                .sum()));
        return charged;
    }

    private static Map<String, NavigableMap<Integer, Charge>> linesByFile(List<Block> blocks, FunctionCosts costs) {
        Map<SourceLine, Charge> charges = costs.byLine();
        for (Block block : blocks) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.place() != null) {
                    charges.putIfAbsent(instruction.place(), Charge.NONE);
                }
            }
        }
        Map<String, NavigableMap<Integer, Charge>> files = new TreeMap<>();
        charges.forEach((place, charge) ->
                files.computeIfAbsent(place.file(), path -> new TreeMap<>()).put(place.line(), charge));
        return files;
    }
}
