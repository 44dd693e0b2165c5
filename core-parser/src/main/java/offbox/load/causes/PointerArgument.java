package offbox.load.causes;

import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** The argument of a system call that points to what names its target. */
public record PointerArgument(Kind kind, int index) {
    public static final int LONGEST_PATH = 4096;
    public static final int LONGEST_ADDRESS = 110;

    public enum Kind {
        /** If it is not the first argument, the one before it is the descriptor of a folder. */
        PATH,
        /** The next argument is its length. */
        SOCKET_ADDRESS,
        /** Two descriptors, which the call writes. */
        PAIR
    }
    /** Null for a call that has none. */
    public static @Nullable PointerArgument of(String call) {
        return switch (call) {
            case "open",
                    "creat",
                    "stat",
                    "stat64",
                    "lstat",
                    "lstat64",
                    "statfs",
                    "access",
                    "unlink",
                    "rename",
                    "mkdir",
                    "rmdir",
                    "readlink",
                    "truncate",
                    "chdir",
                    "chmod",
                    "chown",
                    "link",
                    "execve" -> new PointerArgument(Kind.PATH, 0);
            case "openat",
                    "openat2",
                    "newfstatat",
                    "fstatat64",
                    "statx",
                    "faccessat",
                    "faccessat2",
                    "unlinkat",
                    "renameat",
                    "renameat2",
                    "mkdirat",
                    "readlinkat",
                    "fchmodat",
                    "fchownat",
                    "linkat",
                    "utimensat",
                    "execveat" -> new PointerArgument(Kind.PATH, 1);
            case "connect", "bind" -> new PointerArgument(Kind.SOCKET_ADDRESS, 1);
            case "pipe", "pipe2" -> new PointerArgument(Kind.PAIR, 0);
            case "socketpair" -> new PointerArgument(Kind.PAIR, 3);
            default -> null;
        };
    }
    /** The bytes from an offset up to a NUL; null if the memory ends first, since part of a path is another path. */
    public static byte @Nullable [] pathIn(Bytes memory, long offset) {
        for (int length = 0; length < LONGEST_PATH && memory.holds(offset + length, 1); length++) {
            if (memory.u8(offset + length) == 0) {
                return memory.copy(offset, length);
            }
        }
        return null;
    }
}
