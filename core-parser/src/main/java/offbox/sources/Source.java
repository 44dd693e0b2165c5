package offbox.sources;

import java.util.List;
import offbox.bytes.BuildId;

/** A read-only place where files of the target may be. Safe to share between threads. */
public interface Source {
    enum Kind {
        /** A file that the user named. */
        FILE,
        /** A folder that the user named to be searched. */
        FOLDER,
        SYSROOT,
        ARCHIVE,
        /** Offers anything at all at a path, so its files need proof. */
        THIS_MACHINE,
        SERVER
    }

    Kind kind();

    /** What the user knows it by. */
    String name();

    /** What it has for a path of the target: the file there, or each build that perf filed under that path. */
    List<Candidate> at(String targetPath);

    /** What it has for a build id without searching. */
    List<Candidate> filedUnder(BuildId id);

    /** Its files of that name, in any folder. The first call may have to list them all. */
    List<Candidate> named(String name);

    /** Its files whose names start so, in any folder. */
    default List<Candidate> startingWith(String prefix) {
        return List.of();
    }

    /** Its files with that build id, under any name. The first call may have to open them all. */
    default List<Candidate> search(BuildId id) {
        return List.of();
    }

    /** What lies at a path that one of its own files refers to, absolute or relative. */
    default List<Candidate> beside(Candidate file, String path) {
        return at(TargetPaths.sibling(file.targetPath(), path));
    }
}
