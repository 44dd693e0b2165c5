package offbox.symbols.search;

import java.util.ArrayList;
import java.util.List;
import offbox.binaries.RecordedBinary;
import offbox.binaries.Target;
import offbox.sources.Candidate;
import offbox.sources.Source;
import offbox.sources.TargetPaths;

/** The paths and file names under which a source may keep a recorded binary. */
public record CandidatePaths(List<String> paths, List<String> names) {
    private static final List<String> MODULE_ENDINGS = List.of(".ko", ".ko.xz", ".ko.zst", ".ko.gz");

    static CandidatePaths of(RecordedBinary recorded, Target target) {
        String release = String.valueOf(target.kernelRelease());
        if (recorded.kind() == RecordedBinary.Kind.VDSO) {
            String file = recorded.wordSize() == 4 ? "vdso32.so" : "vdso64.so";
            String installed = "/lib/modules/" + release + "/vdso/";
            return new CandidatePaths(
                    List.of("/[vdso]", "/[vdso32]", installed + file, installed + "vdso.so"), List.of());
        }
        if (recorded.kind() == RecordedBinary.Kind.KERNEL) {
            List<String> paths = List.of(
                    "/usr/lib/debug/boot/vmlinux-" + release,
                    "/usr/lib/debug/lib/modules/" + release + "/vmlinux",
                    "/boot/vmlinux-" + release,
                    "/lib/modules/" + release + "/build/vmlinux");
            return new CandidatePaths(paths, List.of("vmlinux-" + release, "vmlinux"));
        }
        if (recorded.kind() == RecordedBinary.Kind.MODULE) {
            return module(recorded);
        }
        if (recorded.isMemfd()) {
            return new CandidatePaths(
                    List.of(recorded.path()),
                    List.of(TargetPaths.name(recorded.path().substring(RecordedBinary.MEMFD.length()))));
        }
        return new CandidatePaths(List.of(recorded.path()), List.of(recorded.name()));
    }

    private static CandidatePaths module(RecordedBinary recorded) {
        int ending = recorded.name().lastIndexOf(".ko");
        String name = moduleName(recorded);
        List<String> stems =
                ending > 0 ? List.of(recorded.name().substring(0, ending)) : List.of(name, name.replace('_', '-'));
        List<String> names = new ArrayList<>();
        for (String stem : stems) {
            for (String end : MODULE_ENDINGS) {
                names.add(stem + end);
            }
        }
        return new CandidatePaths(recorded.path().startsWith("/") ? List.of(recorded.path()) : List.of(), names);
    }

    /** A module's name as the kernel has it: "snd_pcm" for ".../snd-pcm.ko.xz" and for "[snd_pcm]". */
    public static String moduleName(RecordedBinary recorded) {
        String name = recorded.name();
        int ending = name.lastIndexOf(".ko");
        return (ending > 0 ? name.substring(0, ending) : name)
                .replace("[", "")
                .replace("]", "")
                .replace('-', '_');
    }

    List<Candidate> byPath(Source source) {
        List<Candidate> found = new ArrayList<>();
        for (String path : paths) {
            found.addAll(BinaryLookup.at(source, path));
        }
        return found;
    }

    List<Candidate> byName(Source source) {
        List<Candidate> found = new ArrayList<>();
        for (String name : names) {
            found.addAll(source.named(name));
        }
        return found;
    }
}
