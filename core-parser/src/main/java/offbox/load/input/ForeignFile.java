package offbox.load.input;

import offbox.bytes.Bytes;
import offbox.diagnostics.InputException;
import offbox.elf.ElfFile;

/** Says what a file is that Offbox cannot open, and what to do instead. */
public final class ForeignFile {
    private static final int LOOKED_AT = 512;

    private ForeignFile() {}

    public static InputException refusal(String name, Bytes bytes) {
        return new InputException(name + " " + describe(bytes));
    }

    private static String describe(Bytes bytes) {
        if (bytes.size() == 0) {
            return "is empty; record again, and check that perf could write it and that the copy finished.";
        }
        if (ElfFile.isElf(bytes)) {
            return "is a program or library, not a recording; open the perf.data, and give this file with --symbols.";
        }
        String start = bytes.string(0, Math.min(bytes.size(), LOOKED_AT));
        if (start.startsWith("PERFFILE")) {
            return "is in the format of perf before Linux 3.2; record again with a newer perf.";
        }
        if (start.startsWith("PK\3\4")) {
            return "is a zip file; unzip it, and open the perf.data inside.";
        }
        if (start.startsWith("FLR")) {
            return "is a Java Flight Recorder file; convert it to folded stacks, and open those.";
        }
        boolean text = start.length() >= Math.min(bytes.size(), LOOKED_AT) / 2 && start.indexOf('\ufffd') < 0;
        return (text ? "is text, but not folded stacks" : "is not a perf recording")
                + "; open the perf.data that perf record wrote, or a saved .offbox profile.";
    }
}
