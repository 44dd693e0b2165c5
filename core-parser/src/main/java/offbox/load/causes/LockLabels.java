package offbox.load.causes;

import java.util.HashMap;
import java.util.Map;
import offbox.arch.syscalls.ArgumentDecoder;
import offbox.elf.Symbol;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** Names the locks behind futex calls and the waits in them. */
final class LockLabels {
    private static final int COMMAND_BITS = 0x7f;
    private static final int WAIT = 0;
    private static final int LOCK_PI = 6;
    private static final int WAIT_BITSET = 9;
    private static final int WAIT_REQUEUE_PI = 11;
    private static final int LOCK_PI2 = 13;
    /** What a mutex of glibc or Rust holds while it is locked and has waiters. */
    private static final int CONTENDED = 2;
    /** The size of glibc's largest lock. A larger variable has more in it. */
    private static final int LARGEST_LOCK = 56;

    private record Word(int pid, long address) {}

    private record Lock(String label, long address, LockKind kind) {}

    private final Profile profile;
    private final IntervalTable calls;
    private final CallArguments arguments;
    private final ProcessFacts facts;
    private final LockKinds kinds;
    private final Map<Word, Lock> latestByWord = new HashMap<>();
    private final int futex;
    private final int futexTime64;
    /** Empty if no call is on a futex. */
    private final @Nullable Lock[] lockOfCall;

    LockLabels(Profile profile, CallArguments arguments, ProcessFacts facts, LockKinds kinds) {
        this.profile = profile;
        this.arguments = arguments;
        this.facts = facts;
        this.kinds = kinds;
        calls = profile.syscalls();
        futex = calls.names().indexOf("futex");
        futexTime64 = calls.names().indexOf("futex_time64");
        lockOfCall = new Lock[futex < 0 && futexTime64 < 0 ? 0 : calls.size()];
    }
    /** With {@code callOfWait} negative for a wait that is in no call. */
    IntervalTable ofWaits(IntervalTable waits, int[] callOfWait) {
        LabelColumn.Builder labels = new LabelColumn.Builder(LabelKeys.LOCK);
        LabelColumn.Builder addresses = new LabelColumn.Builder(LabelKeys.LOCK_ADDRESS);
        LabelColumn.Builder kindLabels = new LabelColumn.Builder(LabelKeys.LOCK_KIND);
        for (int wait = 0; wait < waits.size(); wait++) {
            int call = callOfWait[wait];
            if (call >= 0 && isFutex(call) && blocks(call)) {
                LockKind kind = kinds.ofFutex(waits.stack(wait))
                        .or(() -> kinds.ofFutex(calls.stack(call)))
                        .orElse(kindByArguments(call));
                Lock lock = latestByWord.get(wordOf(call));
                if (lock == null || lock.kind() != kind) {
                    lock = identify(call, kind);
                    latestByWord.put(wordOf(call), lock);
                }
                lockOfCall[call] = lock;
                labels.text(wait, lock.label());
                addresses.number(wait, lock.address());
                kindLabels.text(wait, kind.label());
            }
        }
        return waits.with(labels.build()).with(addresses.build()).with(kindLabels.build());
    }
    /** After {@link #ofWaits}, so that the calls that wake have the name that those that wait gave. */
    LabelColumn ofCalls() {
        LabelColumn.Builder labels = new LabelColumn.Builder(LabelKeys.LOCK);
        for (int call = 0; call < lockOfCall.length; call++) {
            if (isFutex(call)) {
                Lock lock = lockOfCall[call] != null ? lockOfCall[call] : latestByWord.get(wordOf(call));
                if (lock == null) {
                    lock = identify(call, kinds.of(calls.stack(call)).orElse(LockKind.OTHER));
                    latestByWord.put(wordOf(call), lock);
                }
                labels.text(call, lock.label());
            }
        }
        return labels.build();
    }

    private boolean isFutex(int call) {
        return (calls.nameId(call) == futex || calls.nameId(call) == futexTime64) && arguments.has(call, 2);
    }

    private boolean blocks(int call) {
        return switch (command(call)) {
            case WAIT, WAIT_BITSET, WAIT_REQUEUE_PI, LOCK_PI, LOCK_PI2 -> true;
            default -> false;
        };
    }

    private LockKind kindByArguments(int call) {
        boolean mutex = command(call) == LOCK_PI
                || command(call) == LOCK_PI2
                || (command(call) == WAIT
                        && arguments.integer(call, 2) == CONTENDED
                        && calls.stack(call) == StackTable.NONE);
        return mutex ? LockKind.MUTEX : LockKind.OTHER;
    }

    private int command(int call) {
        return arguments.integer(call, 1) & COMMAND_BITS;
    }

    private Word wordOf(int call) {
        return new Word(profile.threads().get(calls.thread(call)).pid(), arguments.word(call, 0));
    }

    private Lock identify(int call, LockKind kind) {
        Word word = wordOf(call);
        // A condition and a read-write lock each have two futexes, side by side.
        boolean twoWords = kind == LockKind.CONDITION || kind == LockKind.RWLOCK;
        long address = twoWords ? word.address() & -Long.BYTES : word.address();
        Symbol variable = facts.variableAt(word.pid(), calls.start(call), word.address());
        if (variable == null) {
            return new Lock(ArgumentDecoder.hex(address), address, kind);
        }
        if (address <= variable.start() || (twoWords && variable.size() <= LARGEST_LOCK)) {
            return new Lock(variable.name(), variable.start(), kind);
        }
        return new Lock(variable.name() + "+" + ArgumentDecoder.hex(address - variable.start()), address, kind);
    }
}
