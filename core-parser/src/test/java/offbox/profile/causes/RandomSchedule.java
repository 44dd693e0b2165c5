package offbox.profile.causes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import offbox.load.waiting.Trace;
import offbox.profile.Profile;

/** Threads that run, wait and wake each other at random, with all that a real recording may leave out. */
public final class RandomSchedule {
    private static final int READ = 0;
    private static final int FUTEX = 202;
    private static final int STEPS = 600;

    /** By the start of a wait that is not for a lock: the tid that ended it, or 0 for an interrupt. */
    final Map<Long, Integer> wakers = new HashMap<>();

    private final Trace trace = new Trace();
    private final Random random;
    private final boolean losesRecords;
    private final List<Actor> actors = new ArrayList<>();
    private long time = 1;

    private enum State {
        RUNNING,
        ASLEEP,
        RUNNABLE
    }

    private static final class Actor {
        final int tid;
        final Deque<String> spans = new ArrayDeque<>();
        State state = State.RUNNING;
        int call = -1;
        long asleepSince;

        Actor(int tid) {
            this.tid = tid;
        }

        String stack() {
            return "main;" + spans.stream().map(span -> span + ";").collect(Collectors.joining());
        }
    }

    public RandomSchedule(long seed, boolean losesRecords) {
        random = new Random(seed);
        this.losesRecords = losesRecords;
        for (int tid = 2 + random.nextInt(7); tid > 0; tid--) {
            actors.add(new Actor(tid));
            trace.in(tid).at("main").tick(time++);
        }
    }

    public Profile play() {
        for (int step = 0; step < STEPS; step++) {
            time += 3 + random.nextInt(random.nextInt(10) == 0 ? 5000 : 100);
            Actor actor = actors.get(random.nextInt(actors.size()));
            trace.in(actor.tid).period(1);
            if (actor.state == State.RUNNING) {
                act(actor);
            } else if (actor.state == State.RUNNABLE || random.nextInt(8) == 0) {
                resume(actor);
            }
        }
        return trace.load();
    }

    private void act(Actor actor) {
        switch (random.nextInt(12)) {
            case 0 -> block(actor, READ, "receive;read@libc.so.6", 3);
            case 1, 2 -> block(actor, FUTEX, "update;pthread_mutex_lock", 0x1000 + 64 * random.nextInt(2));
            case 3 -> {
                trace.switchOut(time, true);
                actor.state = State.RUNNABLE;
            }
            case 4, 5, 6 -> wake(actor, actors.get(random.nextInt(actors.size())));
            case 7 -> {
                actor.spans.addLast(random.nextBoolean() ? "request" : "query");
                trace.at(actor.stack() + "entry").call(time, actor.spans.getLast());
            }
            case 8, 9 -> {
                if (!actor.spans.isEmpty()) {
                    trace.at(actor.stack() + "exit").returnFrom(time, actor.spans.removeLast());
                }
            }
            default -> {
                if (losesRecords && random.nextInt(20) == 0) {
                    trace.lost(time);
                }
                trace.at(actor.stack() + "work" + random.nextInt(3)).period(100).tick(time);
            }
        }
    }

    private void block(Actor actor, int call, String frames, long argument) {
        trace.at(actor.stack() + frames).enter(time, call, argument, 0, 2).sleep(time + 1);
        actor.state = State.ASLEEP;
        actor.call = call;
        actor.asleepSince = time + 1;
    }

    private void wake(Actor waker, Actor woken) {
        if (woken.state == State.ASLEEP) {
            boolean interrupt = random.nextInt(4) == 0;
            (interrupt ? trace.inInterrupt() : trace)
                    .at(waker.stack() + "signal")
                    .wake(time, woken.tid);
            woken.state = State.RUNNABLE;
            if (woken.call == READ) {
                wakers.put(woken.asleepSince, interrupt ? 0 : waker.tid);
            }
        }
    }

    private void resume(Actor actor) {
        trace.switchIn(time);
        if (actor.call >= 0) {
            trace.exit(time + 1, actor.call, 0);
        }
        actor.state = State.RUNNING;
        actor.call = -1;
    }
}
