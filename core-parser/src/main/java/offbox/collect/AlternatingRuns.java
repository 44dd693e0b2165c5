package offbox.collect;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import offbox.analysis.query.Side;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.sources.Cache;
import offbox.sources.SymbolOptions;
import org.jspecify.annotations.Nullable;

/** Records two commands in turn, so that whatever else the machine does meets both alike. */
public final class AlternatingRuns {
    private static final int QUOTED_LINES = 40;

    private final RecordRequest before;
    private final RecordRequest after;
    private final SymbolOptions symbols;
    private final Path folder;
    private final Consumer<String> remarks;
    private final Progress progress;
    private final RecordControl control;
    private final Deque<String> printed = new ArrayDeque<>();
    private final Set<String> said = new HashSet<>();

    /**
     * Prepares the runs of two requests for one machine.
     *
     * @param folder gets a folder of saved profiles for each side
     * @param remarks gets a line for each round, and what else there is to say, once
     * @param password as {@link RecordControl} takes it
     */
    public AlternatingRuns(
            RecordRequest before,
            RecordRequest after,
            SymbolOptions symbols,
            Path folder,
            Consumer<String> remarks,
            Supplier<@Nullable String> password,
            Progress progress) {
        this.before = before;
        this.after = after;
        this.symbols = symbols;
        this.folder = folder;
        this.remarks = remarks;
        this.progress = progress;
        control = new RecordControl(this::keep, this::remarkOnce, false, password);
    }

    /** Stop ends the present run, which is dropped, and starts no other. */
    public RecordControl control() {
        return control;
    }

    public Path folderOf(Side side) {
        return folder.resolve(nameOf(side));
    }

    /**
     * Gives how many runs of each side were kept: fewer than asked for only after Stop.
     *
     * @throws InputException if a command fails, with the end of its output
     */
    public int record(int warmUps, int runs) throws IOException {
        refuseEarlierRuns();
        try (Connection connection = new Connection(before, control, progress);
                Cache.Scratch scratch = Cache.standard().scratch()) {
            if (!connection.shell().isLocal()) {
                connection.lastingCopies().begin();
            }
            for (int round = 1; round <= warmUps; round++) {
                if (!recordBoth(connection, "Warm-up " + round + " of " + warmUps, scratch.folder())) {
                    return 0;
                }
            }
            for (int round = 1; round <= runs; round++) {
                if (!recordBoth(connection, "Run " + round + " of " + runs, scratch.folder())) {
                    return round - 1;
                }
                String name = ("run-%0" + Integer.toString(runs).length() + "d.offbox").formatted(round);
                for (Side side : Side.values()) {
                    Files.move(latest(scratch.folder(), side), folderOf(side).resolve(name));
                }
            }
            return runs;
        }
    }

    /** They would be taken for runs of these commands. */
    private void refuseEarlierRuns() throws IOException {
        for (Side side : Side.values()) {
            try (Stream<Path> files = Files.list(Files.createDirectories(folderOf(side)))) {
                if (files.findAny().isPresent()) {
                    throw new InputException(
                            folderOf(side) + " is not empty; choose another folder, or delete the earlier runs.");
                }
            } catch (FileSystemException e) {
                throw new InputException(
                        folderOf(side) + " cannot be made; choose a folder that this user may write to.", e);
            }
        }
    }

    private boolean recordBoth(Connection connection, String round, Path scratch) {
        remarks.accept(round);
        for (Side side : Side.values()) {
            if (control.wasStopped()) {
                return false;
            }
            takeOutput();
            int status = new Recorder(
                            side == Side.BEFORE ? before : after, symbols, latest(scratch, side), control, progress)
                    .record(connection)
                    .commandStatus();
            if (status != 0) {
                String output = takeOutput();
                throw new InputException("The command " + nameOf(side) + " failed with status " + status
                        + ", so nothing is compared. It printed" + (output.isEmpty() ? " nothing." : ":\n" + output));
            }
        }
        return !control.wasStopped();
    }

    private static Path latest(Path scratch, Side side) {
        return scratch.resolve(nameOf(side) + ".offbox");
    }

    private static String nameOf(Side side) {
        return side.name().toLowerCase(Locale.ROOT);
    }

    private synchronized void keep(String line) {
        if (!line.startsWith("[ perf record: ")) {
            printed.addLast(line);
        }
        if (printed.size() > QUOTED_LINES) {
            printed.removeFirst();
        }
    }

    private synchronized String takeOutput() {
        String output = String.join("\n", printed).strip();
        printed.clear();
        return output;
    }

    private void remarkOnce(String line) {
        if (said.add(line)) {
            remarks.accept(line);
        }
    }
}
