package offbox.load.perf;

import offbox.binaries.Target;
import offbox.perfdata.PerfData;
import offbox.perfdata.RecordScanner;
import offbox.process.ProcessHistory;
import offbox.profile.RecordingInfo;
import offbox.symbols.ResolvedBinary;
import offbox.symbols.SymbolResolver;
import offbox.unwind.CodeCatalog;
import offbox.unwind.CodeFile;

/** What the first pass has found, and what the second needs. */
record ScanResult(
        PerfData data,
        RecordScanner scanner,
        RecordingInfo info,
        ProcessHistory history,
        SymbolResolver resolver,
        Target target,
        CodeCatalog catalog) {
    /** Only for a mapped file. */
    ResolvedBinary resolved(CodeFile file) {
        return resolver.resolve(file.recorded(), target);
    }
}
