package offbox.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import offbox.analysis.Analysis;
import offbox.store.ProfileFile;
import org.jspecify.annotations.Nullable;

/** The files in which a profile goes to a colleague or to another tool. */
public enum ExportFormat {
    /** Always the whole profile, whatever the query. */
    OFFBOX("offbox", "Offbox profile", ".offbox"),
    PPROF("pprof", "pprof profile", ".pb.gz", ".pprof", ".pprof.gz", ".pb", ".prof"),
    SPEEDSCOPE("speedscope", "speedscope profile", ".speedscope.json", ".speedscope", ".json"),
    PERF_SCRIPT("perf-script", "perf script text", ".perf.txt", ".perf", ".txt", ".script", ".perf-script"),
    HTML("html", "Web page", ".html", ".htm");

    private final String flag;
    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // made by List.of
    private final List<String> extensions;

    ExportFormat(String flag, String label, String... extensions) {
        this.flag = flag;
        this.label = label;
        this.extensions = List.of(extensions);
    }

    /** The format that a file's name asks for, or null. */
    public static @Nullable ExportFormat ofFileName(String name) {
        for (ExportFormat format : values()) {
            if (format.extensions.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith)) {
                return format;
            }
        }
        return null;
    }

    /** The value of --to. */
    public String flag() {
        return flag;
    }

    /** For a menu or a file chooser. */
    public String label() {
        return label;
    }

    /** With the dot; the usual one first. */
    public List<String> extensions() {
        return extensions;
    }

    /** Leaves {@code out} open. */
    public void write(Analysis analysis, Handover handover, OutputStream out) throws IOException {
        switch (this) {
            case OFFBOX ->
                ProfileFile.write(
                        analysis.analyzer().recorded().toBuilder()
                                .notebook(handover.notebook())
                                .build(),
                        out);
            case HTML -> RecordingWebPage.write(analysis, handover, out);
            case PPROF -> PprofWriter.write(analysis, out);
            case SPEEDSCOPE -> SpeedscopeWriter.write(analysis, out);
            case PERF_SCRIPT -> PerfScriptWriter.write(analysis, out);
        }
    }
}
