package offbox.bytes;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import offbox.diagnostics.InputException;

/** Writes a file so that it appears whole or not at all, and never in place of an input. */
public final class OutputFile {
    private static final int BUFFER_BYTES = 1 << 16;

    private OutputFile() {}

    @FunctionalInterface
    public interface Content {
        /** May close the stream, and need not. */
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Finds out before any work is done whether {@link #write} would refuse.
     *
     * @param inputs files that must stay as they are; for a folder, the files directly in it
     * @throws InputException if the target is an input or a folder, or its own folder is missing
     */
    public static void check(Path target, Collection<Path> inputs) {
        if (isWindowsNullDevice(target)) {
            return;
        }
        if (Files.isDirectory(target)) {
            throw new InputException(target + " is a folder; name a file to write.");
        }
        Path folder = target.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(folder)) {
            throw new InputException(
                    target + " cannot be written, as the folder " + folder + " does not exist; create it first.");
        }
        try {
            for (Path input : inputs) {
                if (Files.exists(target)
                        && Files.exists(input)
                        && Files.isSameFile(Files.isDirectory(input) ? folder : target, input)) {
                    throw new InputException(
                            target + " is an input and will not be replaced; choose another name for the output.");
                }
            }
        } catch (IOException e) {
            throw unwritable(target, e);
        }
    }

    /**
     * Writes beside the target and then renames. A device or a pipe is written to directly.
     *
     * @throws InputException if {@link #check} refuses or writing fails
     */
    public static void write(Path target, Collection<Path> inputs, Content content) {
        write(target, inputs, content, false);
    }

    /** As {@link #write}, for content that only its owner may read, as perf has it for a recording. */
    public static void writePrivate(Path target, Collection<Path> inputs, Content content) {
        write(target, inputs, content, true);
    }

    private static void write(Path target, Collection<Path> inputs, Content content, boolean ownerOnly) {
        check(target, inputs);
        try {
            if (isWindowsNullDevice(target)) {
                content.writeTo(OutputStream.nullOutputStream());
            } else if (Files.isRegularFile(target)) {
                replace(target.toRealPath(), content, ownerOnly);
            } else if (Files.exists(target)) {
                fill(target, content);
            } else {
                replace(target, content, ownerOnly);
            }
        } catch (IOException e) {
            throw unwritable(target, e);
        } catch (UncheckedIOException e) {
            throw unwritable(target, e.getCause() == null ? new IOException(e) : e.getCause());
        }
    }

    /** The new file is never open to more people than the one that it replaces. */
    private static void replace(Path target, Content content, boolean ownerOnly) throws IOException {
        // Not createTempFile, whose owner-only permissions the result would keep.
        Path unfinished = target.resolveSibling(
                ".offbox-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        unfinished.toFile().deleteOnExit();
        try {
            if (!target.getFileSystem().supportedFileAttributeViews().contains("posix")
                    || !(ownerOnly || Files.exists(target))) {
                Files.createFile(unfinished);
            } else {
                Set<PosixFilePermission> allowed =
                        EnumSet.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);
                allowed.addAll(ownerOnly ? Set.of() : Files.getPosixFilePermissions(target));
                Files.createFile(unfinished, PosixFilePermissions.asFileAttribute(allowed));
            }
            fill(unfinished, content);
            Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }

    private static void fill(Path file, Content content) throws IOException {
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE), BUFFER_BYTES)) {
            content.writeTo(out);
        }
    }

    /** Java cannot see that it exists, and no file can be renamed to it. */
    private static boolean isWindowsNullDevice(Path target) {
        return target.getFileSystem().getSeparator().equals("\\")
                && target.toString().equalsIgnoreCase("NUL");
    }

    private static InputException unwritable(Path target, IOException cause) {
        String reason = cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
        if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof NoSuchFileException) {
            reason = "no file can be made there";
        }
        return new InputException(
                target + " cannot be written (" + reason + "); choose another place, or free some space.", cause);
    }
}
