/* Threads, locks, queues and time, straight on the kernel. */
#include "tiles.h"

enum { FUTEX_WAIT = 128, FUTEX_WAKE = 129, PR_SET_NAME = 15, CLOCK_MONOTONIC = 1, TIMER_ABSTIME = 1, EVERYONE = 99 };

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_SEQ_CST)
#define STORE(place, value) __atomic_store_n(&(place), value, __ATOMIC_SEQ_CST)
#define ADD(place, amount) __atomic_fetch_add(&(place), amount, __ATOMIC_SEQ_CST)

/* No idle wait lasts longer than this, so that the slowest system call is one that matters. */
static const struct timespec patience = {0, 100 * MS};

void clone_thread(struct thread *thread, void *stack_top);

FUNCTION void run_thread(struct thread *self) {
    SYSCALL(prctl, PR_SET_NAME, self->name, 0, 0);
    self->body(self);
    STORE(self->running, 0);
    SYSCALL(futex, &self->running, FUTEX_WAKE, 1, 0);
}

FUNCTION void start_thread(struct thread *thread) {
    static u8 stacks[8][65536] __attribute__((aligned(16)));
    static int started;
    thread->running = 1;
    clone_thread(thread, stacks[++started]);
}

FUNCTION void join_thread(struct thread *thread) {
    while (LOAD(thread->running)) SYSCALL(futex, &thread->running, FUTEX_WAIT, 1, &patience);
}

FUNCTION void acquire_lock(struct lock *lock) {
    while (__atomic_exchange_n(&lock->held, 1, __ATOMIC_SEQ_CST)) {
        ADD(lock->waiters, 1);
        SYSCALL(futex, &lock->held, FUTEX_WAIT, 1, 0);
        ADD(lock->waiters, -1);
    }
}

FUNCTION void release_lock(struct lock *lock) {
    STORE(lock->held, 0);
    if (LOAD(lock->waiters)) SYSCALL(futex, &lock->held, FUTEX_WAKE, EVERYONE, 0);
}

/* Requests are numbered from 1: an empty slot holds 0. */
FUNCTION void queue_push(struct queue *queue, int request) {
    STORE(queue->items[ADD(queue->pushed, 1) % 1024], request);
    SYSCALL(futex, &queue->pushed, FUTEX_WAKE, 1, 0);
}

/* Returns 0 once the queue is closed and empty. */
FUNCTION int queue_pop(struct queue *queue) {
    for (;;) {
        int closed = LOAD(queue->closed), next = LOAD(queue->popped);
        if (next == LOAD(queue->pushed)) {
            if (closed) return 0;
            SYSCALL(futex, &queue->pushed, FUTEX_WAIT, next, &patience);
        } else if (__sync_bool_compare_and_swap(&queue->popped, next, next + 1)) {
            int request;
            while (!(request = __atomic_exchange_n(&queue->items[next % 1024], 0, __ATOMIC_SEQ_CST))) {}
            return request;
        }
    }
}

FUNCTION void queue_close(struct queue *queue) {
    STORE(queue->closed, 1);
    SYSCALL(futex, &queue->pushed, FUTEX_WAKE, EVERYONE, 0);
}

FUNCTION long clock_now(void) {
    struct timespec now;
    SYSCALL(clock_gettime, CLOCK_MONOTONIC, &now, 0, 0);
    return now.seconds * 1000 * MS + now.nanos;
}

FUNCTION void sleep_until(long deadline) {
    struct timespec until = {deadline / (1000 * MS), deadline % (1000 * MS)};
    SYSCALL(clock_nanosleep, CLOCK_MONOTONIC, TIMER_ABSTIME, &until, 0);
}
