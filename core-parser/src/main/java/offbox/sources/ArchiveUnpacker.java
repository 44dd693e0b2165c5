package offbox.sources;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.diagnostics.Wording;
import offbox.elf.ElfFile;
import offbox.sources.ArchiveIndex.Member;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;

/** Unpacks one archive, and the archives inside it, into a scratch folder. Damage costs only what comes after it. */
final class ArchiveUnpacker {
    static final int MOST_ENTRIES = 500_000;
    static final int DEEPEST_NESTING = 2;

    private static final int LONGEST_NAME = 4096;
    private static final long MOST_NAME_BYTES = 48 << 20;

    // Binaries and symbol lists shrink to about a quarter. Recordings, with their stack copies, can shrink far more.
    private static final long FREE_BYTES = 256L << 20;
    private static final int GREATEST_RATIO = 100;
    private static final int GREATEST_RECORDING_RATIO = 5000;

    private final Path archive;
    private final String name;
    private final Path folder;
    private final Progress progress;
    private final byte[] buffer = new byte[1 << 17];
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final List<Member> recordings = new ArrayList<>();
    private final long archiveSize;
    private String damage = "";
    private int entries;
    private long nameBytes;
    private long symbolBytes;
    private long recordingBytes;

    ArchiveUnpacker(Path archive, String name, Path folder, Progress progress) throws IOException {
        this.archive = archive;
        this.name = name;
        this.folder = folder;
        this.progress = progress;
        this.archiveSize = Files.size(archive);
    }

    /** Throws {@link InputException} at a limit, and {@link IOException} if the cache cannot be written. */
    ArchiveIndex unpack() throws IOException {
        try {
            unpack(archive, 0);
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
        String recording = gatherRecording();
        return new ArchiveIndex(new ArrayList<>(members.values()), recording, damage);
    }

    private void unpack(Path file, int depth) {
        try (FileChannel channel = FileChannel.open(file);
                InputStream content = Compression.decompressing(Channels.newInputStream(channel))) {
            TarEntries tar = new TarEntries(content);
            long before = 0;
            for (TarArchiveEntry entry = tar.next(); entry != null; entry = tar.next()) {
                take(entry, tar.getBytesRead() - before, tar, channel, depth);
                before = tar.getBytesRead();
            }
            // The checksum of gzip, xz and zstd comes after the padding that follows the last entry.
            content.readNBytes(1 << 20);
        } catch (InterruptedIOException | ClosedByInterruptException e) {
            // Not damage, which the cache would remember.
            throw new CancellationException();
        } catch (EOFException e) {
            damage = "it is cut off";
        } catch (IOException e) {
            damage = String.valueOf(e.getMessage()).startsWith("Truncated")
                    ? "it is cut off"
                    : String.valueOf(e.getMessage());
        }
    }

    /** @param overhead the bytes of the entry's headers */
    private void take(TarArchiveEntry entry, long overhead, TarEntries tar, FileChannel channel, int depth)
            throws IOException {
        progress.throwIfCancelled();
        nameBytes += entry.getName().length() + entry.getLinkName().length();
        require(++entries <= MOST_ENTRIES, "it has more than " + Wording.count(MOST_ENTRIES, "file"));
        require(
                Math.max(entry.getName().length(), entry.getLinkName().length()) <= LONGEST_NAME
                        && nameBytes <= MOST_NAME_BYTES,
                "the names of its entries are too long");
        String path = TargetPaths.normalize(entry.getName());
        byte[] head = tar.readNBytes(TarEntries.BLOCK);
        charge(
                Math.min(entry.getRealSize(), 1L << 60) + overhead,
                startsRecording(Bytes.of(head)) || isThreadData(path));
        if (entry.isSymbolicLink()) {
            members.put(path, new Member(path, "", entry.getLinkName(), "", false));
        } else if (entry.isLink()) {
            Member first = members.get(TargetPaths.normalize(entry.getLinkName()));
            if (first != null) {
                members.put(path, new Member(path, first.stored(), first.link(), first.buildId(), first.elf()));
            }
        } else if (entry.isFile() && (entry.getRealSize() > 0 || isThreadData(path)) && !isAppleDouble(path)) {
            Path stored = folder.resolve(Integer.toString(entries));
            store(head, tar, stored, channel);
            classify(path, stored, head, depth);
        }
    }

    private void charge(long size, boolean recording) {
        recordingBytes += recording ? size : 0;
        symbolBytes += recording ? 0 : size;
        long limit = FREE_BYTES + archiveSize * (recording ? GREATEST_RECORDING_RATIO : GREATEST_RATIO);
        require(
                (recording ? recordingBytes : symbolBytes) <= limit,
                "it would unpack to more than " + (limit >> 20) + " MB, the limit for an archive of its size");
        if (size > FREE_BYTES && size > folder.toFile().getUsableSpace()) {
            throw new UncheckedIOException("there is no room for " + (size >> 20) + " MB", new IOException());
        }
    }

    private void store(byte[] head, TarEntries tar, Path stored, FileChannel channel) throws IOException {
        try (CacheFile out = new CacheFile(stored)) {
            out.write(head, head.length);
            for (int count = tar.readNBytes(buffer, 0, buffer.length);
                    count > 0;
                    count = tar.readNBytes(buffer, 0, buffer.length)) {
                out.write(buffer, count);
                progress.throwIfCancelled();
                progress.report("Unpacking " + name, (double) channel.position() / channel.size());
            }
        }
    }

    private void classify(String path, Path stored, byte[] head, int depth) throws IOException {
        boolean elf = ElfFile.isElf(Bytes.of(head));
        // A root file system is full of compressed manuals and modules; what perf nests lies at the top.
        boolean nearTop = TargetPaths.parts(path).size() <= 3;
        byte[] content = nearTop && Compression.of(Bytes.of(head)) != null ? Archives.firstBlock(stored) : head;
        if (nearTop && TarEntries.isTar(content) && !Arrays.equals(content, new byte[TarEntries.BLOCK])) {
            require(depth < DEEPEST_NESTING, "archives in it are nested more than " + DEEPEST_NESTING + " deep");
            unpack(stored, depth + 1);
            Files.delete(stored);
            return;
        }
        BuildId id = elf ? ElfIds.of(stored) : null;
        Member member = new Member(path, stored.getFileName().toString(), "", id == null ? "" : id.hex(), elf);
        members.put(path, member);
        if (startsRecording(Bytes.of(content))) {
            recordings.add(member);
        }
    }

    /** Picks the recording; the files of a {@code --threads} folder are put together again. */
    private String gatherRecording() throws IOException {
        if (recordings.size() > 1) {
            recordings.removeIf(member -> member.path().endsWith(".old"));
        }
        if (recordings.size() > 1) {
            return ArchiveIndex.SEVERAL;
        }
        if (recordings.isEmpty()) {
            return "";
        }
        Member main = recordings.get(0);
        if (!TargetPaths.name(main.path()).equals("data")) {
            return main.stored();
        }
        Path threads = Files.createDirectory(folder.resolve("threads"));
        for (Member member : List.copyOf(members.values())) {
            boolean part = member.path().startsWith(main.path() + ".") && isThreadData(member.path());
            if ((part || member.path().equals(main.path())) && !member.stored().isEmpty()) {
                String number = member.path().substring(main.path().length());
                linkOrCopy(folder.resolve(member.stored()), threads.resolve("data" + number));
            }
        }
        return "threads";
    }

    private static void linkOrCopy(Path existing, Path link) throws IOException {
        try {
            Files.createLink(link, existing);
        } catch (IOException | UnsupportedOperationException e) {
            Files.copy(existing, link, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private static boolean startsRecording(Bytes start) {
        String magic = start.size() < 8 ? "" : start.string(0, 8);
        return magic.equals("PERFILE2") || magic.equals("2ELIFREP");
    }

    private static boolean isThreadData(String path) {
        String file = TargetPaths.name(path);
        int digits = file.length() - "data.".length();
        boolean numbered = file.startsWith("data.") && digits > 0 && digits < 8;
        for (int at = "data.".length(); numbered && at < file.length(); at++) {
            numbered = file.charAt(at) >= '0' && file.charAt(at) <= '9';
        }
        return numbered;
    }

    /** The tar of macOS adds a "._NAME" for the attributes of each file. */
    private static boolean isAppleDouble(String path) {
        return TargetPaths.name(path).startsWith("._");
    }

    private void require(boolean withinLimit, String reason) {
        if (!withinLimit) {
            throw new InputException(name + " is refused: " + reason + ". If you trust it, unpack it yourself.");
        }
    }

    /** Fails unchecked, which tells a full disk from a damaged archive. */
    private static final class CacheFile implements AutoCloseable {
        private final OutputStream out;

        CacheFile(Path file) {
            try {
                out = Files.newOutputStream(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }

        void write(byte[] bytes, int count) {
            try {
                out.write(bytes, 0, count);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }

        @Override
        public void close() {
            try {
                out.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }
    }
}
