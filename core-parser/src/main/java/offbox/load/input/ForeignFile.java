package offbox.load.input;

import java.util.List;
import java.util.regex.Pattern;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Says what a file is that Offbox cannot open, and what to do instead. As an importer it refuses what it knows. */
public final class ForeignFile implements Importer {
    private static final String OPEN_RECORDING =
            "open the perf.data that it was made from, or the text of 'perf script --header'.";
    private static final String VIA_SPEEDSCOPE =
            "load it into speedscope, export it there, and open the .speedscope.json.";
    private static final String VIA_PPROF =
            "convert it with 'pprof -proto PROGRAM FILE > profile.pb.gz', and open that.";
    private static final String RECORD = "record the program with 'offbox record -- COMMAND'.";

    /** @param sign found in the text of the file's start */
    private record Known(String sign, String what, String remedy) {}

    private static final List<Known> KNOWN = List.of(
            new Known("\\APERFFILE", "in the format of perf before Linux 3.2", "record again with a newer perf."),
            new Known("\\APK\3\4", "a zip file", "unzip it, and open the perf.data inside."),
            new Known(
                    "\\AFLR\0",
                    "a Java Flight Recorder (JFR) file",
                    "convert it with async-profiler's 'jfrconv -o collapsed', and open the folded stacks."),
            new Known(
                    "\\ASIMPLEPERF",
                    "the output of simpleperf report-sample",
                    "open the perf.data that simpleperf recorded."),
            new Known(
                    "\\ANettrace",
                    "a .NET trace",
                    "convert it with 'dotnet-trace convert --format Speedscope', and open that."),
            new Known("\\Agmon\1?\0", "a gprof file", RECORD),
            new Known("\\A\0{4}(\0{4})?\3\0{11}", "a gperftools CPU profile", VIA_PPROF),
            new Known(
                    "\\A(heap profile:|heap_v2/|--- (heapz|contention|threadz|mutex|symbol)|\\w+ profile: total )",
                    "in one of pprof's old text formats",
                    VIA_PPROF),
            new Known(
                    "(?s)\\A\\s*(\\{.*?\"traceEvents\"|[\\[{].*?\"ph\"\\s*:)",
                    "a Chrome trace (Trace Event JSON)",
                    VIA_SPEEDSCOPE),
            new Known(
                    "(?s)\\A\\s*\\{.*?\"(callFrame|functionName)\"\\s*:",
                    "a Chrome or Node.js profile (.cpuprofile, .heapprofile)",
                    VIA_SPEEDSCOPE),
            new Known(
                    "(?s)\\A\\s*\\{.*?\"(stackTable|stackwalk|debugName)\"\\s*:",
                    "a Firefox Profiler file",
                    VIA_SPEEDSCOPE),
            new Known(
                    "(?s)\\A\\s*\\{.*?\"(missed_samples|raw_timestamp_deltas)\"\\s*:",
                    "a stackprof profile",
                    VIA_SPEEDSCOPE),
            new Known(
                    "\\A\\s*(\\{\\s*\"|\\[\\s*[{\"])",
                    "JSON, but not a speedscope profile",
                    "if speedscope reads it, export it there, and open the .speedscope.json."),
            new Known(
                    "(?i)\\A\\s*<(\\?xml|svg|!doctype|html)\\b",
                    "a picture or a web page, such as a flame graph",
                    "open the recording or the folded stacks that it was made from."),
            new Known(
                    "(?m)\\A# callgrind format|^events: .*\\R(?s:.*?)^fn=",
                    "a callgrind file, which has calls but no whole stacks",
                    VIA_SPEEDSCOPE),
            new Known(
                    "(?m)^# (Samples: .* of events? |Total Lost Samples|Overhead |Children )|\\A\\s*\\d+\\.\\d+% .*\\[[.k]] ",
                    "the text of perf report", OPEN_RECORDING),
            new Known("(?m)^ Percent\\s*\\|\\s*Source code", "the text of perf annotate", OPEN_RECORDING),
            new Known(
                    "(?m)^ +time +cpu .*task name|^ +Task +\\| +Runtime ms|^Runtime summary$",
                    "the text of perf sched",
                    OPEN_RECORDING),
            new Known("(?m)^ Performance counter stats for ", "the text of perf stat, which has no stacks", RECORD),
            new Known(
                    "(?m)^ *(\\d+\\.\\d+|\\?) \\( *(\\d+\\.\\d+ ms)? *+\\): |^ Summary of events:",
                    "the text of perf trace",
                    "record with 'perf trace record --call-graph dwarf -- COMMAND', and open the perf.data."),
            new Known(
                    "\\A(\\d+ +)?([\\d:.]+ )?execve\\(\"|\\A% time +seconds",
                    "the text of strace", "record with 'offbox record --syscalls -- COMMAND'."),
            new Known(
                    "\\A(# tracer: |TRACE:\\R|cpus=\\d+\\R)|\\A *\\S.{0,15}-\\d+ +(\\([ \\d-]+\\) )?\\[\\d{3}] [.\\w]{4,5} +\\d+\\.\\d+: ",
                    "the text of ftrace",
                    "record the same events with 'perf record -e EVENT', and open the perf.data."),
            new Known(
                    "(?m)^@\\w*\\[.*\\R {4}\\S",
                    "the stacks that bpftrace prints",
                    "fold them with FlameGraph's stackcollapse-bpftrace.pl, and open the result."),
            new Known(
                    "(?m)^ +[\\w.-]+`[^;\\n]+\\R +\\d+$",
                    "the stacks that DTrace prints",
                    "fold them with FlameGraph's stackcollapse.pl, and open the result."),
            new Known(
                    "(?m)^Full thread dump ",
                    "a Java thread dump",
                    "fold it with FlameGraph's stackcollapse-jstack.pl, and open the result."),
            new Known(
                    "\\A(Running Time|Weight|Bytes Used|Cycles)\t.*Symbol Name",
                    "a copy from Instruments",
                    VIA_SPEEDSCOPE),
            new Known("\\A@ \\S+ \\[\\d+ samples]", "the text of pmcstat", VIA_SPEEDSCOPE),
            new Known(
                    "\\A(v8-version|shared-library),",
                    "a V8 log",
                    "run 'node --prof-process --preprocess' on it, " + VIA_SPEEDSCOPE));

    private static final int PERFETTO_PACKETS = 3;

    @Override
    public boolean recognizes(Bytes content) {
        return ElfFile.isElf(content) || known(content) != null;
    }

    @Override
    public Profile read(Input input, Bytes content, LoadOptions options, Workers workers) {
        throw refusal(input.name(), content);
    }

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
        Known known = known(bytes);
        if (known != null) {
            return "is " + known.what() + "; " + known.remedy();
        }
        String head = TextHead.of(bytes);
        boolean text = head.indexOf(0) < 0 && head.indexOf('\ufffd') < 0;
        if (!text && isPerfetto(bytes)) {
            return "is a Perfetto trace; convert its samples with 'traceconv profile --perf', and open the pprof file.";
        }
        return (text ? "is text, but not folded stacks or the output of perf script" : "is not a perf recording")
                + "; open the perf.data that perf record wrote, or a saved .offbox, pprof or speedscope profile.";
    }

    private static @Nullable Known known(Bytes bytes) {
        String head = TextHead.of(bytes);
        // Signs lie near the top, but JSON may start with long tables.
        String start = head.stripLeading().startsWith("{") ? head : head.substring(0, Math.min(head.length(), 4096));
        for (Known known : KNOWN) {
            if (Pattern.compile(known.sign()).matcher(start).find()) {
                return known;
            }
        }
        return null;
    }

    /** A trace is a run of packets, each the byte 10, a length and as many bytes. */
    private static boolean isPerfetto(Bytes bytes) {
        Cursor packets = bytes.cursor(0);
        try {
            for (int count = 0; count < PERFETTO_PACKETS && packets.position() < bytes.size(); count++) {
                if (packets.u8() != '\n') {
                    return false;
                }
                packets.skip(packets.uleb());
            }
            return true;
        } catch (MalformedException e) {
            return false;
        }
    }
}
