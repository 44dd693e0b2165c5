package offbox.load.perf;

import java.util.List;
import offbox.perfdata.PerfData;
import offbox.perfdata.RecordScanner;
import offbox.process.ProcessHistory;
import offbox.profile.RecordingInfo;
import offbox.symbols.SymbolResolver;
import offbox.unwind.CodeCatalog;
import offbox.unwind.CodeFile;

/**
 * What the first pass has found, and what the second needs.
 *
 * @param files in the order of {@link ProcessHistory#binaries()}
 */
record ScanResult(
        PerfData data,
        RecordScanner scanner,
        RecordingInfo info,
        ProcessHistory history,
        SymbolResolver resolver,
        CodeCatalog catalog,
        List<CodeFile> files) {}
