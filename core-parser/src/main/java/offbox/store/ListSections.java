package offbox.store;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import offbox.profile.Event;
import offbox.profile.Loss;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;

/** The short sections of a saved profile, stored row by row. */
final class ListSections {
    private ListSections() {}

    static ColumnWriter writeInfo(RecordingInfo info, Texts texts) {
        ColumnWriter out = new ColumnWriter()
                .text(texts, info.arch())
                .flag(info.byteOrder().equals(ByteOrder.BIG_ENDIAN))
                .text(texts, info.hostname())
                .text(texts, info.kernelRelease())
                .text(texts, info.perfVersion())
                .text(texts, info.cpuModel())
                .number(info.cpuCount())
                .number(info.memoryBytes())
                .number(info.commandLine().size());
        for (String word : info.commandLine()) {
            out.text(texts, word);
        }
        return out.code(Codes.CALL_GRAPHS, info.callGraph()).number(info.lost());
    }

    static RecordingInfo readInfo(ColumnReader in, List<String> texts) {
        return new RecordingInfo(
                in.optionalText(texts),
                in.flag() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                in.optionalText(texts),
                in.optionalText(texts),
                in.optionalText(texts),
                in.optionalText(texts),
                in.integer(),
                in.number(),
                readWords(in, texts),
                in.code(Codes.CALL_GRAPHS),
                in.number());
    }

    private static List<String> readWords(ColumnReader in, List<String> texts) {
        List<String> words = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            words.add(in.text(texts));
        }
        return words;
    }

    static ColumnWriter writeEvents(List<Event> events, Texts texts) {
        ColumnWriter out = new ColumnWriter().number(events.size());
        for (Event event : events) {
            out.text(texts, event.name())
                    .code(Codes.EVENT_KINDS, event.kind())
                    .number(event.frequency())
                    .number(event.period())
                    .text(texts, event.format());
        }
        return out;
    }

    static List<Event> readEvents(ColumnReader in, List<String> texts) {
        List<Event> events = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            events.add(new Event(
                    in.text(texts), in.code(Codes.EVENT_KINDS), in.number(), in.number(), in.optionalText(texts)));
        }
        return events;
    }

    static ColumnWriter writeThreads(List<RecordedThread> threads, Texts texts) {
        ColumnWriter out = new ColumnWriter().number(threads.size());
        for (RecordedThread thread : threads) {
            out.number(thread.task())
                    .number(thread.pid())
                    .number(thread.tid())
                    .text(texts, thread.name())
                    .text(texts, thread.processName())
                    .text(texts, thread.abi())
                    .number(thread.parentPid());
        }
        return out;
    }

    static List<RecordedThread> readThreads(ColumnReader in, List<String> texts, boolean withParents) {
        List<RecordedThread> threads = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            threads.add(new RecordedThread(
                    in.index(Integer.MAX_VALUE),
                    in.integer(),
                    in.integer(),
                    in.text(texts),
                    in.text(texts),
                    in.text(texts),
                    withParents ? in.integer() : RecordedThread.NO_PARENT));
        }
        return threads;
    }

    static ColumnWriter writeLosses(List<Loss> losses) {
        ColumnWriter out = new ColumnWriter().number(losses.size());
        for (Loss loss : losses) {
            out.delta(loss.timeNanos()).number(loss.cpu()).number(loss.thread()).number(loss.count());
        }
        return out;
    }

    static List<Loss> readLosses(ColumnReader in, int threadCount) {
        List<Loss> losses = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            losses.add(new Loss(in.delta(), in.integer(), in.optionalIndex(threadCount), in.number()));
        }
        return losses;
    }
}
