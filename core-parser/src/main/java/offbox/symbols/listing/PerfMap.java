package offbox.symbols.listing;

/** A perf-PID.map: lines of start, size and a name. It has no times, so where ranges overlap the later line wins. */
public final class PerfMap extends JitCode {
    private static final int LONGEST_NAME = 1 << 16;

    private final TextFile text;

    private PerfMap(TextFile text) {
        this.text = text;
    }

    /** Lines of any other form are passed over. */
    public static PerfMap parse(TextFile text) {
        PerfMap map = new PerfMap(text);
        for (int position = 0; position < text.end; ) {
            position = map.readLine(position) + 1;
        }
        map.finish();
        return map;
    }

    private int readLine(int line) {
        int afterStart = text.hex(text.skipBlanks(line));
        long start = text.value;
        int afterSize = afterStart < 0 || !text.isBlank(afterStart) ? -1 : text.hex(text.skipBlanks(afterStart));
        if (afterSize < 0 || !text.isBlank(afterSize)) {
            return text.lineEnd(line);
        }
        int name = text.skipBlanks(afterSize);
        int end = text.lineEnd(name);
        if (end > name) {
            add(start, text.value, 0, name);
        }
        return end;
    }

    @Override
    String name(int row) {
        int start = (int) place(row);
        return text.text(start, Math.min(text.lineEnd(start), start + LONGEST_NAME))
                .strip();
    }

    @Override
    public boolean isTimed() {
        return false;
    }
}
