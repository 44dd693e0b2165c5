package offbox.load.causes;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import offbox.profile.LockKind;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.profile.causes.OwnCode;

/** Tells what a futex is used for by the library code that waits on it. */
final class LockKinds {
    private record Sign(Pattern frame, LockKind kind) {}
    /** These park a thread on a condition or a futex of its own while another has their lock. */
    private static final List<Sign> PARKING = List.of(
            sign("ReentrantReadWriteLock|StampedLock|raw_rwlock", LockKind.RWLOCK),
            sign(
                    "ObjectMonitor::(enter|EnterI|ReenterI|reenter)|ReentrantLock.*[.:]lock|raw_mutex|^runtime\\.lock2?$",
                    LockKind.MUTEX));

    private static final List<Sign> PLAIN = List.of(
            sign("(?i)rwlock|shared_mutex", LockKind.RWLOCK),
            sign("(?i)lll_(clock|timed)?lock|mutex\\w*lock|mutex.*::lock", LockKind.MUTEX),
            sign("(?i)cond_(timed|clock)?wait|condvar|condition_variable", LockKind.CONDITION),
            sign("join|sem_|barrier|once|^runtime\\.note", LockKind.OTHER));
    private final Profile profile;
    private final Int2ObjectOpenHashMap<Optional<LockKind>> byStack = new Int2ObjectOpenHashMap<>();

    private final Int2ObjectOpenHashMap<Optional<LockKind>> byFutexStack = new Int2ObjectOpenHashMap<>();

    LockKinds(Profile profile) {
        this.profile = profile;
    }

    private static Sign sign(String frame, LockKind kind) {
        return new Sign(Pattern.compile(frame), kind);
    }
    /** Empty if the stack gives no sign. */
    Optional<LockKind> of(int stack) {
        return byStack.computeIfAbsent(stack, this::find);
    }

    /** The same for a stack that is known to be in a futex call. */
    Optional<LockKind> ofFutex(int stack) {
        return byFutexStack.computeIfAbsent(
                stack,
                (int leaf) -> of(leaf).or(() ->
                        OwnCode.isInOwnLock(profile, leaf) ? Optional.of(LockKind.MUTEX) : Optional.empty()));
    }

    private Optional<LockKind> find(int leaf) {
        StackTable stacks = profile.stacks();
        List<String> names = new ArrayList<>();
        for (int stack = leaf;
                stack != StackTable.NONE && !OwnCode.isOwn(profile, stacks.function(stack));
                stack = stacks.parent(stack)) {
            if (OwnCode.isUserCode(profile, stacks.function(stack))) {
                names.add(stacks.function(stack).name());
            }
        }
        return innermost(PARKING, names).or(() -> innermost(PLAIN, names));
    }

    private static Optional<LockKind> innermost(List<Sign> signs, List<String> names) {
        return names.stream()
                .flatMap(name ->
                        signs.stream().filter(sign -> sign.frame().matcher(name).find()))
                .map(Sign::kind)
                .findFirst();
    }
}
