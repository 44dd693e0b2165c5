package offbox.store;

import java.util.List;
import offbox.diagnostics.MalformedException;
import offbox.profile.LabelColumn;
import offbox.profile.LabelColumns;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;

/** The labels of one table of a saved profile. Each brings its name and type, so a reader need not know it. */
final class LabelSection {
    private LabelSection() {}

    static ColumnWriter write(LabelColumns labels, int rows, Texts texts) {
        ColumnWriter out = new ColumnWriter().number(labels.columns().size());
        for (LabelColumn column : labels.columns()) {
            ColumnWriter values = new ColumnWriter();
            for (int row = 0; row < rows; row++) {
                writeValue(column, row, texts, values);
            }
            LabelKey key = column.key();
            out.text(texts, key.name())
                    .text(texts, key.title())
                    .code(Codes.LABEL_TYPES, key.type())
                    .flag(key.splits())
                    .column(values);
        }
        return out;
    }

    private static void writeValue(LabelColumn column, int row, Texts texts, ColumnWriter out) {
        switch (column.key().type()) {
            case TEXT -> out.text(texts, column.text(row));
            case THREAD, CPU, STACK -> out.number(column.code(row));
            case NUMBER, ADDRESS, DURATION -> {
                out.flag(column.has(row));
                if (column.has(row)) {
                    out.number(column.number(row));
                }
            }
            case WORDS -> {
                out.number(column.wordCount(row));
                for (int index = 0; index < column.wordCount(row); index++) {
                    out.number(column.word(row, index));
                }
            }
        }
    }

    static LabelColumns read(ColumnReader in, int rows, List<String> texts, int threadCount, int stackCount) {
        LabelColumns labels = LabelColumns.NONE;
        for (int left = in.count(4); left > 0; left--) {
            LabelColumn.Builder column = new LabelColumn.Builder(readKey(in, texts));
            ColumnReader values = in.column();
            for (int row = 0; row < rows; row++) {
                readValue(values, row, texts, threadCount, stackCount, column);
            }
            labels = labels.with(column.build());
        }
        return labels;
    }

    private static LabelKey readKey(ColumnReader in, List<String> texts) {
        LabelKey stored = LabelKey.of(in.text(texts), in.text(texts), in.code(Codes.LABEL_TYPES));
        boolean splits = in.flag();
        LabelKey known = LabelKeys.named(stored.name());
        if (known != null && known.type() != stored.type()) {
            throw new MalformedException("its label " + known.name() + " has the wrong type");
        }
        return known != null ? known : splits ? stored.splitting() : stored;
    }

    private static void readValue(
            ColumnReader in, int row, List<String> texts, int threadCount, int stackCount, LabelColumn.Builder column) {
        switch (column.key().type()) {
            case TEXT -> column.text(row, in.optionalText(texts));
            case THREAD -> column.code(row, in.optionalIndex(threadCount));
            case STACK -> column.code(row, in.optionalIndex(stackCount));
            case CPU -> column.code(row, in.optionalIndex(Short.MAX_VALUE + 1));
            case NUMBER, ADDRESS, DURATION -> {
                if (in.flag()) {
                    column.number(row, in.number());
                }
            }
            case WORDS -> column.words(row, in.numbers());
        }
    }
}
