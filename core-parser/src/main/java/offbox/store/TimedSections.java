package offbox.store;

import java.util.List;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.profile.SampleTable;
import offbox.profile.SyscallTable;
import offbox.profile.WaitTable;

/** The samples, system calls and waits of a saved profile. */
final class TimedSections {
    private static final byte[] NO_PAYLOAD = {};

    private TimedSections() {}

    static ColumnWriter writeSamples(SampleTable samples) {
        ColumnWriter times = new ColumnWriter();
        ColumnWriter threads = new ColumnWriter();
        ColumnWriter cpus = new ColumnWriter();
        ColumnWriter events = new ColumnWriter();
        ColumnWriter periods = new ColumnWriter();
        ColumnWriter stacks = new ColumnWriter();
        ColumnWriter qualities = new ColumnWriter();
        ColumnWriter payloads = new ColumnWriter();
        for (int row = 0; row < samples.size(); row++) {
            times.delta(samples.time(row));
            threads.number(samples.thread(row));
            cpus.number(samples.cpu(row));
            events.number(samples.event(row));
            periods.delta(samples.period(row));
            stacks.number(samples.stack(row));
            qualities.code(Codes.QUALITIES, samples.quality(row));
            Bytes payload = samples.payload(row);
            byte[] fields = payload.size() == 0 ? NO_PAYLOAD : payload.copy(0, payload.size());
            payloads.bytes(fields, fields.length);
        }
        return ColumnWriter.table(samples.size(), times, threads, cpus, events, periods, stacks, qualities, payloads);
    }

    static SampleTable readSamples(ColumnReader table, int threadCount, int eventCount, int stackCount) {
        int rows = table.count(8);
        ColumnReader times = table.column();
        ColumnReader threads = table.column();
        ColumnReader cpus = table.column();
        ColumnReader events = table.column();
        ColumnReader periods = table.column();
        ColumnReader stacks = table.column();
        ColumnReader qualities = table.column();
        ColumnReader payloads = table.column();
        SampleTable.Builder samples = new SampleTable.Builder(rows);
        ColumnReader.BytesTaker payload = samples::payload;
        for (int row = 0; row < rows; row++) {
            samples.add(
                    times.ascending(),
                    threads.index(threadCount),
                    cpus.integer(),
                    events.index(eventCount),
                    periods.delta(),
                    stacks.optionalIndex(stackCount),
                    qualities.code(Codes.QUALITIES));
            payloads.bytes(payload);
        }
        return samples.build();
    }

    static ColumnWriter writeSyscalls(SyscallTable calls, Texts texts) {
        ColumnWriter starts = new ColumnWriter();
        ColumnWriter threads = new ColumnWriter();
        ColumnWriter cpus = new ColumnWriter();
        ColumnWriter names = new ColumnWriter();
        ColumnWriter stacks = new ColumnWriter();
        ColumnWriter extents = new ColumnWriter();
        ColumnWriter spans = new ColumnWriter();
        ColumnWriter results = new ColumnWriter();
        ColumnWriter errnos = new ColumnWriter();
        ColumnWriter arguments = new ColumnWriter();
        for (int row = 0; row < calls.size(); row++) {
            starts.delta(calls.start(row));
            threads.number(calls.thread(row));
            cpus.number(calls.cpu(row));
            names.text(texts, calls.name(row));
            stacks.number(calls.stack(row));
            extents.code(Codes.SYSCALL_EXTENTS, calls.extent(row));
            spans.number(calls.span(row));
            results.number(calls.result(row));
            errnos.text(texts, calls.errno(row));
            arguments.number(calls.argumentCount(row));
            for (int index = 0; index < calls.argumentCount(row); index++) {
                arguments.number(calls.argument(row, index));
            }
        }
        return ColumnWriter.table(
                calls.size(), starts, threads, cpus, names, stacks, extents, spans, results, errnos, arguments);
    }

    static SyscallTable readSyscalls(ColumnReader table, List<String> texts, int threadCount, int stackCount) {
        int rows = table.count(10);
        ColumnReader starts = table.column();
        ColumnReader threads = table.column();
        ColumnReader cpus = table.column();
        ColumnReader names = table.column();
        ColumnReader stacks = table.column();
        ColumnReader extents = table.column();
        ColumnReader spans = table.column();
        ColumnReader results = table.column();
        ColumnReader errnos = table.column();
        ColumnReader arguments = table.column();
        SyscallTable.Builder calls = new SyscallTable.Builder(rows);
        try {
            for (int row = 0; row < rows; row++) {
                calls.add(
                        starts.ascending(),
                        threads.index(threadCount),
                        cpus.integer(),
                        names.text(texts),
                        stacks.optionalIndex(stackCount));
                for (int left = arguments.count(1); left > 0; left--) {
                    calls.argument(arguments.number());
                }
                calls.end(
                        row,
                        extents.code(Codes.SYSCALL_EXTENTS),
                        spans.number(),
                        results.number(),
                        errnos.optionalText(texts));
            }
        } catch (IllegalArgumentException tooManyNames) {
            throw new MalformedException("it names too many system calls", tooManyNames);
        }
        return calls.build();
    }

    static ColumnWriter writeWaits(WaitTable waits) {
        ColumnWriter starts = new ColumnWriter();
        ColumnWriter durations = new ColumnWriter();
        ColumnWriter threads = new ColumnWriter();
        ColumnWriter cpus = new ColumnWriter();
        ColumnWriter kinds = new ColumnWriter();
        ColumnWriter extents = new ColumnWriter();
        ColumnWriter stacks = new ColumnWriter();
        ColumnWriter wakers = new ColumnWriter();
        ColumnWriter delays = new ColumnWriter();
        ColumnWriter nextCpus = new ColumnWriter();
        for (int row = 0; row < waits.size(); row++) {
            starts.delta(waits.start(row));
            durations.number(waits.duration(row));
            threads.number(waits.thread(row));
            cpus.number(waits.cpu(row));
            kinds.code(Codes.WAIT_KINDS, waits.kind(row));
            extents.code(Codes.WAIT_EXTENTS, waits.extent(row));
            stacks.number(waits.stack(row));
            wakers.number(waits.waker(row));
            delays.number(waits.runQueueTime(row));
            nextCpus.number(waits.nextCpu(row));
        }
        return ColumnWriter.table(
                waits.size(), starts, durations, threads, cpus, kinds, extents, stacks, wakers, delays, nextCpus);
    }

    static WaitTable readWaits(ColumnReader table, int threadCount, int stackCount) {
        int rows = table.count(10);
        ColumnReader starts = table.column();
        ColumnReader durations = table.column();
        ColumnReader threads = table.column();
        ColumnReader cpus = table.column();
        ColumnReader kinds = table.column();
        ColumnReader extents = table.column();
        ColumnReader stacks = table.column();
        ColumnReader wakers = table.column();
        ColumnReader delays = table.column();
        ColumnReader nextCpus = table.column();
        WaitTable.Builder waits = new WaitTable.Builder(rows);
        for (int row = 0; row < rows; row++) {
            waits.add(
                            starts.ascending(),
                            durations.number(),
                            threads.index(threadCount),
                            cpus.integer(),
                            kinds.code(Codes.WAIT_KINDS),
                            extents.code(Codes.WAIT_EXTENTS),
                            stacks.optionalIndex(stackCount))
                    .resumed(wakers.optionalIndex(threadCount), delays.number(), nextCpus.integer());
        }
        return waits.build();
    }
}
