package offbox.elf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;

/** A library of a few functions that calls others through its PLT. It needs no headers, so clang builds it for any target. */
public final class SmallLibrary {
    private static final String SOURCE = """
            int open_till(int), count_cash(int), lock_door(int);
            static __attribute__((noinline)) int tally(int n) { return count_cash(n) + 1; }
            int close_shop(int n) { return lock_door(tally(open_till(n))) + 2; }
            """;

    private SmallLibrary() {}

    /** The command is a compiler with its options. */
    public static Path build(Path folder, String command) throws IOException {
        Prerequisites.program(command.split(" ", -1)[0]);
        Files.writeString(folder.resolve("shop.c"), SOURCE);
        Programs.run(folder, "sh", "-ec", command + " -O1 -fPIC -shared -nostdlib -Wl,--build-id shop.c -o libshop.so");
        return folder.resolve("libshop.so");
    }
}
