package offbox.sources;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What an unpacked archive holds. Its files lie in the cache under numbers, so no name from the archive ever chooses
 * a path that is written to.
 *
 * @param recording the stored name of the recording, or "" if there is none
 * @param damage why the archive was not read to its end, or ""
 */
record ArchiveIndex(List<Member> members, String recording, String damage) {
    /** Stands for the recording of an archive that holds more than one. */
    static final String SEVERAL = ".";

    private static final String FILE = "index";

    /**
     * @param stored its name in the cache entry, or "" for a symbolic link
     * @param link the target of a symbolic link, else ""
     * @param buildId hex, or ""
     */
    record Member(String path, String stored, String link, String buildId, boolean elf) {}

    void write(Path folder) throws IOException {
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(folder.resolve(FILE))))) {
            out.writeUTF(recording);
            out.writeUTF(damage);
            out.writeInt(members.size());
            for (Member member : members) {
                out.writeUTF(member.path());
                out.writeUTF(member.stored());
                out.writeUTF(member.link());
                out.writeUTF(member.buildId());
                out.writeBoolean(member.elf());
            }
        }
    }

    /** Fails if anything is gone: programs that clean caches delete single files. */
    static ArchiveIndex read(Path folder) throws IOException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(folder.resolve(FILE))))) {
            String recording = present(folder, in.readUTF());
            String damage = in.readUTF();
            List<Member> members = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                members.add(new Member(
                        in.readUTF(), present(folder, in.readUTF()), in.readUTF(), in.readUTF(), in.readBoolean()));
            }
            return new ArchiveIndex(members, recording, damage);
        }
    }

    private static String present(Path folder, String stored) throws IOException {
        if (!Files.exists(folder.resolve(stored))) {
            throw new IOException("a file of the cache entry is gone");
        }
        return stored;
    }
}
