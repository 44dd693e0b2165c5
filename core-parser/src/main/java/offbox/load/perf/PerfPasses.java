package offbox.load.perf;

import offbox.arch.Architecture;
import offbox.arch.Architectures;
import offbox.binaries.Target;
import offbox.diagnostics.MalformedException;
import offbox.diagnostics.Progress;
import offbox.load.input.LoadListener;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.perfdata.PerfData;
import offbox.perfdata.RecordScanner;
import offbox.process.ProcessHistory;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.symbols.SymbolResolver;
import offbox.unwind.CodeCatalog;
import offbox.unwind.OpaqueCode;
import org.jspecify.annotations.Nullable;

/** Runs the two passes over a perf.data, and shows a listener partial profiles while they take long. */
public final class PerfPasses {
    private static final long PREVIEW_NANOS = 100_000_000;
    /** Each pause comes so much later than the last, which keeps the cost of all partial profiles a fraction. */
    private static final int PAUSE_GROWTH = 3;

    private static final int SAMPLES_IN_SKETCH = 1000;

    private final PerfData data;
    private final SymbolResolver resolver;
    private final LoadOptions options;
    private final Workers workers;
    private final DebugInfoAhead ahead;
    private final Progress progress;
    private final @Nullable LoadListener listener;
    private final boolean sketches;
    private final long started = System.nanoTime();
    private long nextPause;
    private int samplesShown;

    /** A listener gets its first partial profile once {@code patienceNanos} have passed. */
    public PerfPasses(
            PerfData data, SymbolResolver resolver, LoadOptions options, Workers workers, long patienceNanos) {
        this.data = data;
        this.resolver = resolver;
        this.options = options;
        this.workers = workers;

        this.progress = workers.progress();
        this.listener = progress instanceof LoadListener wanting ? wanting : null;
        this.sketches = listener != null && listener.isImpatient();
        this.nextPause = sketches ? Math.min(patienceNanos, PREVIEW_NANOS) : patienceNanos;
        this.ahead = new DebugInfoAhead(options, sketches);
    }

    public Profile load() {
        try (ahead;
                RecordScanner scanner = new RecordScanner(data)) {
            if (options.detail().includes(LoadOptions.Detail.FUNCTIONS) && samplesKernel()) {
                Workers.start(() -> resolver.readKernelAhead(
                        data.features().hostname(), data.features().kernelRelease()));
            }
            scan(scanner);
            if (data.events().size() == 0) {
                throw new MalformedException("it describes no event");
            }
            try (SamplePass pass = new SamplePass(prepare(scanner), options, workers)) {
                for (pass.read(this::isTimeToShow); !pass.isDone(); pass.read(this::isTimeToShow)) {
                    show(pass);
                }
                return pass.profile(Maturity.WHOLE);
            }
        }
    }

    private boolean samplesKernel() {
        return data.events().size() > 0 && !data.events().attr(0).excludesKernel();
    }

    private void scan(RecordScanner scanner) {
        boolean headerShown = false;
        while (scanner.advance()) {
            progress.throwIfCancelled();
            progress.report("Reading records", scanner.fractionDone());
            if (listener != null && !headerShown && (data.features().arch() != null || scanner.sampleCount() > 0)) {
                headerShown = true;
                listener.header(RecordingFacts.of(data, scanner.sideRecords()));
            }
            if (samplesShown == 0 && scanner.sampleCount() > 0 && data.events().size() > 0 && isTimeToShow()) {
                preview(scanner);
            }
        }
    }

    /** The scan of a huge file can take long, so its start is shown meanwhile. */
    private void preview(RecordScanner scanner) {
        // A starting window needs the other cores itself.
        Workers few = sketches ? new Workers(1, progress) : workers;
        try (SamplePass pass = new SamplePass(prepare(scanner), options, few)) {
            long deadline = System.nanoTime() + PREVIEW_NANOS;
            int enough = sketches ? SAMPLES_IN_SKETCH : Integer.MAX_VALUE;
            pass.read(() -> pass.samplesRead() >= enough || (System.nanoTime() > deadline && pass.samplesRead() > 0));
            show(pass);
        }
    }

    private boolean isTimeToShow() {
        return listener != null && System.nanoTime() - started >= nextPause;
    }

    private void show(SamplePass pass) {
        if (listener != null && pass.samplesRead() > samplesShown) {
            Maturity maturity = sketches && samplesShown == 0 ? Maturity.SKETCH : Maturity.PARTIAL;
            samplesShown = pass.samplesRead();
            listener.partial(pass.profile(maturity));
            ahead.release();
            nextPause = PAUSE_GROWTH * (System.nanoTime() - started);
        }
    }

    private ScanResult prepare(RecordScanner scanner) {
        RecordingInfo info = RecordingFacts.of(data, scanner.sideRecords());
        Architecture arch = info.arch() == null ? null : Architectures.named(info.arch());
        int wordSize = arch != null ? arch.wordSize() : RecordingFacts.guessWordSize(scanner.sideRecords());
        ProcessHistory history = new ProcessHistory(
                scanner.sideRecords().changes(), data.features().binaries(), wordSize);
        Target target = new Target(info.arch(), info.hostname(), info.kernelRelease());
        resolver.embed(data.features().simpleperf().symbols());
        resolver.expect(
                history.binaries(),
                target,
                history.provenance(scanner.isTimed(), scanner.earlySampleTime(), info.commandLine()));
        // A preview's catalog is not used again: the whole recording may rule out a file that its start accepted.
        CodeCatalog catalog = new CodeCatalog(
                arch,
                OpaqueCode.after(history.binaries()),
                jit -> runsJvm(history, jit.pid()),
                (binary, code) -> new ResolvedCode(ahead.prepare(resolver.resolve(binary, target)), code));
        return new ScanResult(data, scanner, info, history, resolver, target, catalog);
    }

    private static boolean runsJvm(ProcessHistory history, int pid) {
        return history.spaceOf(pid, Long.MAX_VALUE).mappingsAt(Long.MAX_VALUE).stream()
                .anyMatch(mapping ->
                        history.binaries().get(mapping.binary()).name().equals("libjvm.so"));
    }
}
