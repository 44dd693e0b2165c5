package offbox.load.waiting;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import offbox.bytes.Bytes;
import offbox.perfdata.tracing.Field;
import offbox.perfdata.tracing.TracepointFormat;
import org.jspecify.annotations.Nullable;

/**
 * A tracepoint at the entry or the exit of system calls.
 *
 * @param call the kernel's name for the one call that it traces; null for raw_syscalls, which trace all
 * @param values the result of an exit; the arguments of an entry, which raw_syscalls hold in one array
 * @param size the least size of a payload
 */
record SyscallEvent(boolean isEntry, @Nullable String call, Field number, List<Field> values, int size) {
    private static final String ENTRY = "sys_enter";
    private static final String EXIT = "sys_exit";

    /** For each event, its meaning if calls are made from it. A call that several events trace must count once. */
    static @Nullable SyscallEvent[] chooseAmong(List<TracepointFormat> formats) {
        Set<String> seen = new HashSet<>();
        @Nullable SyscallEvent[] events = new SyscallEvent[formats.size()];
        for (int i = 0; i < events.length; i++) {
            events[i] = seen.add(formats.get(i).name()) ? of(formats.get(i)) : null;
        }
        boolean rawPairs = seen.contains(ENTRY) && seen.contains(EXIT);
        boolean named = false;
        for (SyscallEvent event : events) {
            named |= event != null && event.call() != null;
        }
        boolean useRaw = rawPairs || !named;
        for (int i = 0; i < events.length; i++) {
            SyscallEvent event = events[i];
            if (event != null && (event.call() == null) != useRaw) {
                events[i] = null;
            }
        }
        return events;
    }

    /** Of an entry. */
    int argumentCount() {
        return call == null ? values.get(0).length() : values.size();
    }

    long argument(Bytes payload, int index) {
        return call == null
                ? values.get(0).readElement(payload, index)
                : values.get(index).read(payload);
    }

    static @Nullable SyscallEvent of(TracepointFormat format) {
        String name = format.name();
        boolean isEntry = name.startsWith(ENTRY);
        List<Field> fields = format.fields();
        if ((!isEntry && !name.startsWith(EXIT))
                || fields.isEmpty()
                || !fields.get(0).isInteger()) {
            return null;
        }
        String suffix = name.substring((isEntry ? ENTRY : EXIT).length());
        String call = suffix.isEmpty() ? null : suffix.substring(1);
        boolean inArray = isEntry && call == null;
        List<Field> values = new ArrayList<>();
        int size = fields.get(0).end();
        for (Field field : fields.subList(1, fields.size())) {
            if (inArray ? field.elementSize() > 0 : field.isInteger()) {
                values.add(field);
                size = Math.max(size, field.end());
            }
        }
        boolean usable = !values.isEmpty() || (isEntry && !inArray);
        return usable ? new SyscallEvent(isEntry, call, fields.get(0), values, size) : null;
    }
}
