package offbox.load.perf;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Diagnostic.Topic;
import offbox.diagnostics.Wording;
import offbox.perfdata.EventAttr;
import offbox.perfdata.PerfData;
import offbox.perfdata.RecordScanner;
import offbox.perfdata.SideRecords;

/** What the recording itself lacks: cut off, damaged, lost or throttled. */
final class RecordingDiagnostics {
    private static final String COPY_AGAIN = "Copy the recording again, and compare its checksum with the original's.";

    private final List<Diagnostic> found = new ArrayList<>();
    private final PerfData data;
    private final RecordScanner scanner;
    private final String samples;

    private RecordingDiagnostics(ScanResult scanned, int sampleCount) {
        data = scanned.data();
        scanner = scanned.scanner();
        samples = Wording.count(sampleCount, "whole sample");
    }

    static List<Diagnostic> of(ScanResult scanned, int sampleCount, int damagedSamples) {
        RecordingDiagnostics diagnostics = new RecordingDiagnostics(scanned, sampleCount);
        diagnostics.checkWholeness(damagedSamples);
        diagnostics.checkSampling(sampleCount);
        diagnostics.checkUnknowns();
        return diagnostics.found;
    }

    private void checkWholeness(int damagedSamples) {
        String withoutFeatures =
                " Its build ids, event names and tracepoint formats, which perf writes last, are missing.";
        if (data.isUnfinished()) {
            warn(
                    "perf was killed or is still running, so the recording was never finished; " + samples
                            + " could be read." + withoutFeatures,
                    "Stop perf with Ctrl-C or SIGINT, and wait for it to end before you copy the file.");
        } else if (data.missingBytes() > 0) {
            warn(
                    "The recording is cut off: " + Wording.count(data.missingBytes(), "byte")
                            + " of its records are missing, and " + samples + " could be read." + withoutFeatures,
                    COPY_AGAIN);
        } else if (scanner.damagedBytes() > 0 || scanner.isCompressionDamaged()) {
            String lost = scanner.isCompressionDamaged()
                    ? "its compressed records break off"
                    : Wording.count(scanner.damagedBytes(), "byte") + " held no whole record";
            warn("The recording is damaged or cut off: " + lost + "; " + samples + " could be read.", COPY_AGAIN);
        }
        if (damagedSamples + scanner.damagedRecords() > 0) {
            warn(
                    "Damage made " + Wording.count((long) damagedSamples + scanner.damagedRecords(), "record")
                            + " unreadable; " + samples + " could be read.",
                    COPY_AGAIN);
        }
        int features = data.missingFeatures() + data.features().damagedCount();
        if (features > 0) {
            warn(
                    "The end of the recording is cut off or damaged, which costs "
                            + Wording.count(features, "header section")
                            + ", such as the build ids or the machine's description.",
                    COPY_AGAIN);
        }
        if (data.lacksThreadFiles()) {
            warn(
                    "This is the header of a recording made with --threads, and the data.N files with its samples are not beside it.",
                    "Copy the whole folder, and open that.");
        }
    }

    private void checkSampling(int sampleCount) {
        SideRecords records = scanner.sideRecords();
        double all = (double) records.lostCount() + sampleCount;
        long lost = records.lostToFullBuffers();
        if (lost > 0) {
            warn(
                    "The kernel dropped " + Wording.count(lost, "record") + " (" + Wording.percent(lost / all)
                            + " of all), because perf's buffer was full; busy moments are under-counted.",
                    "Record with a larger buffer (-m 16M), a lower rate (-F) or a smaller stack copy.",
                    lost / all);
        }
        long dropped = records.lostOtherwise();
        if (dropped > 0) {
            warn(
                    "The kernel dropped " + Wording.count(dropped, "sample") + " (" + Wording.percent(dropped / all)
                            + " of all), and the recording does not say why.",
                    "Record at a lower rate (-F)"
                            + (preciseEvents() > 1
                                    ? ", or one precise event at a time, since a CPU drops those that coincide."
                                    : "."),
                    dropped / all);
        }
        int throttles = records.throttleCount();
        if (throttles > 0) {
            warn(
                    "The kernel throttled sampling " + Wording.count(throttles, "time")
                            + ", so some time was not sampled.",
                    "Record at a lower rate (-F), or raise kernel.perf_event_max_sample_rate.",
                    throttledShare(sampleCount));
        }
        if (sampleCount == 0 && scanner.hasCounts()) {
            warn(
                    "The recording was made by perf stat, so it has counts and no samples.",
                    "Read it with perf stat report, or record again with perf record.");
        } else if (sampleCount == 0
                && found.isEmpty()
                && records.switchTimes().length == 0
                && !scanner.hasHardwareTrace()
                && !Attachment.isIn(data)) {
            warn(
                    "The recording has no samples.",
                    "Record for longer or at a higher rate (-F); in a virtual machine, try -e cpu-clock.");
        }
    }

    private int preciseEvents() {
        int count = 0;
        for (int event = 0; event < data.events().size(); event++) {
            count += data.events().attr(event).isPrecise() ? 1 : 0;
        }
        return count;
    }

    /** Only with one rate do the samples tell for how long the CPUs ran. */
    private double throttledShare(int sampleCount) {
        long frequency = data.events().attr(0).frequency();
        for (int event = 1; event < data.events().size(); event++) {
            EventAttr attr = data.events().attr(event);
            frequency = attr.isDummy() || attr.frequency() == frequency ? frequency : 0;
        }
        double throttled = (double) scanner.sideRecords().throttledNanos();
        return frequency <= 0 || sampleCount == 0 ? 1 : throttled / (throttled + sampleCount * 1e9 / frequency);
    }

    private void checkUnknowns() {
        int events = 0;
        for (int event = 0; event < data.events().size(); event++) {
            events += data.events().attr(event).hasUnknownFields() ? 1 : 0;
        }
        List<String> parts = new ArrayList<>();
        if (scanner.unknownRecords() > 0) {
            parts.add(Wording.count(scanner.unknownRecords(), "record"));
        }
        if (data.features().unknownCount() > 0) {
            parts.add(Wording.count(data.features().unknownCount(), "header section"));
        }
        if (events > 0) {
            parts.add("the newer fields of " + Wording.count(events, "event"));
        }
        if (!parts.isEmpty()) {
            found.add(Diagnostic.info(
                            Topic.RECORDING,
                            "Skipped as unknown to this version of Offbox: " + String.join(", ", parts) + ".",
                            null)
                    .touching(0));
        }
        if (scanner.hasHardwareTrace()) {
            found.add(
                    Diagnostic.info(
                            Topic.RECORDING,
                            "The recording holds a hardware trace, which Offbox does not decode; only its ordinary samples are shown.",
                            "Turn the trace into samples on the target: perf inject --itrace=i100usg --strip -i perf.data -o samples.data"));
        }
    }

    private void warn(String message, String remedy) {
        found.add(Diagnostic.warning(Topic.RECORDING, message, remedy));
    }

    private void warn(String message, String remedy, double share) {
        found.add(Diagnostic.warning(Topic.RECORDING, message, remedy).touching(share));
    }
}
