package offbox.viewer.state;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.diagnostics.Failures;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadListener;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import org.jspecify.annotations.Nullable;

/** One run of the loader. It needs no JavaFX, so it can start while the toolkit is still coming up. */
public final class Load implements LoadListener {
    private static final int ENOUGH_CORES = 4;
    private static final long LARGE_FILE = 200_000_000;
    private static final long START_UP_NANOS = 3_000_000_000L;
    private static final long DRAWING_NANOS = 900_000_000;

    private final RecordingSource source;
    private final boolean startsWindow;
    private final long started = System.nanoTime();
    private boolean hadPartial;
    /** The first partial profile of a starting window, until it is taken or a later one comes. */
    private final AtomicReference<@Nullable Analyzer> first = new AtomicReference<>();

    private volatile long takenAt;
    private final FutureTask<Analyzer> task;
    private final AtomicReference<@Nullable Profile> partial = new AtomicReference<>();
    private volatile @Nullable RecordingInfo header;
    private volatile String stage = "Opening";
    private volatile double fraction = UNKNOWN;
    private volatile boolean cancelled;

    private Load(RecordingSource source, boolean wantsPartials, boolean startsWindow) {
        this.source = source;
        this.startsWindow = startsWindow;
        Progress listener = wantsPartials ? this : new ProgressOnly();
        task = new FutureTask<>(() -> prepared(ProfileLoader.load(source.file(), source.options(), listener)));
    }

    public static Load start(RecordingSource source) {
        return start(source, true);
    }

    static Load start(RecordingSource source, boolean wantsPartials) {
        return run(new Load(source, wantsPartials, false));
    }

    /** For a recording that is opened while the toolkit comes up. */
    public static Load startWithWindow(RecordingSource source) {
        return run(new Load(source, true, true));
    }

    private static Load run(Load load) {
        Thread thread = new Thread(load.task, "offbox-load");
        thread.setDaemon(true);
        thread.start();
        return load;
    }

    public RecordingSource source() {
        return source;
    }

    @Override
    public void report(String stage, double fraction) {
        this.stage = stage;
        this.fraction = fraction;
    }

    @Override
    public void header(RecordingInfo info) {
        header = info;
    }

    /** Beside a starting window, no large file loads in time for the first frame. */
    @Override
    public boolean isImpatient() {
        return startsWindow && source.file().toFile().length() > LARGE_FILE;
    }

    @Override
    public void partial(Profile profile) {
        boolean isFirst = startsWindow && !hadPartial;
        hadPartial = true;
        first.set(isFirst ? prepared(profile) : null);
        if (!isFirst) {
            partial.set(profile);
        } else if (Runtime.getRuntime().availableProcessors() < ENOUGH_CORES) {
            standAside();
        }
    }

    /** With few cores, loading on would keep the starting window from drawing what it already has. */
    private void standAside() {
        while (!cancelled
                && System.nanoTime() - started < START_UP_NANOS
                && !(takenAt != 0 && System.nanoTime() - takenAt > DRAWING_NANOS)) {
            LockSupport.parkNanos(DRAWING_NANOS / 25);
        }
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    /** Throws what ended the load, if it has ended badly. */
    public void throwIfFailed() {
        try {
            await(0);
        } catch (InterruptedException | ExecutionException failure) {
            throw new InputException(Failures.explain(failure), failure);
        }
    }

    /** A profile that can be shown at once: the whole one, or else the first partial one. */
    @Nullable
    Analyzer ready() {
        try {
            Analyzer whole = await(0);
            return whole != null ? whole : takeFirst();
        } catch (InterruptedException | ExecutionException reportedByItsFollower) {
            return null;
        }
    }

    public void cancel() {
        cancelled = true;
    }

    /** The profile, or null if it is not ready in time. */
    @Nullable
    Analyzer await(long milliseconds) throws InterruptedException, ExecutionException {
        try {
            return task.get(milliseconds, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillLoading) {
            return null;
        }
    }

    @Nullable
    Analyzer takePartial() {
        Profile profile = partial.getAndSet(null);
        return profile == null ? takeFirst() : prepared(profile);
    }

    private @Nullable Analyzer takeFirst() {
        Analyzer taken = first.getAndSet(null);
        if (taken != null) {
            takenAt = System.nanoTime();
        }
        return taken;
    }

    @Nullable
    RecordingInfo knownHeader() {
        return header;
    }

    String stage() {
        return stage;
    }

    double fraction() {
        return fraction;
    }

    /** With the tree built that nearly every pane starts from. */
    private static Analyzer prepared(Profile profile) {
        // Choosing the critical path as the cost must neither hold up the UI thread nor change what ids mean.
        Analyzer analyzer = new Analyzer(profile).withCriticalPath();
        analyzer.analyze(Query.DEFAULT).topDown();
        return analyzer;
    }

    private final class ProgressOnly implements Progress {
        @Override
        public void report(String stage, double fraction) {
            Load.this.report(stage, fraction);
        }

        @Override
        public boolean isCancelled() {
            return cancelled;
        }
    }
}
