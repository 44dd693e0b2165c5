/* A pretend map tile server for x86-64 Linux. It uses no libc, so one binary explains every stack. */
#pragma once
#include <asm/unistd.h>

typedef unsigned char u8;
typedef unsigned int u32;
typedef unsigned long u64;

/* Whether a function has a frame of its own is part of the story, so the optimizer does not choose. */
#define FUNCTION __attribute__((noipa))
#define INLINED static inline __attribute__((always_inline))

#define MS 1000000L
#define TILE_PIXELS 4096

/* Stands in for about `micros` microseconds of work. A macro, so that the cost lands on the line that uses it. */
#define COMPUTE(micros)                                                                                     \
    for (u64 left_ = (micros) * 450UL, state_ = left_; left_ > 0; left_--) {                                \
        state_ ^= state_ << 13, state_ ^= state_ >> 7, state_ ^= state_ << 17;                              \
        __asm__ volatile("" : "+r"(state_));                                                                \
    }

/* A macro too, so that the function which makes a call is the leaf of its stack. */
#define SYSCALL(name, a, b, c, d)                                                                           \
    ({                                                                                                      \
        long result_;                                                                                       \
        register long fourth_ __asm__("r10") = (long)(d);                                                   \
        __asm__ volatile("syscall"                                                                          \
                         : "=a"(result_)                                                                    \
                         : "a"((long)__NR_##name), "D"((long)(a)), "S"((long)(b)), "d"((long)(c)), "r"(fourth_) \
                         : "rcx", "r11", "memory");                                                         \
        result_;                                                                                            \
    })

struct timespec { long seconds, nanos; };
struct lock { int held, waiters; };
struct queue { int pushed, popped, closed, items[1024]; };
struct thread { const char *name; void (*body)(struct thread *); int running; u8 pixels[TILE_PIXELS]; };

extern struct queue render_queue, encode_queue;

/* threads.c */
void start_thread(struct thread *thread);
void join_thread(struct thread *thread);
void acquire_lock(struct lock *lock);
void release_lock(struct lock *lock);
void queue_push(struct queue *queue, int request);
int queue_pop(struct queue *queue);
void queue_close(struct queue *queue);
long clock_now(void);
void sleep_until(long deadline);

/* The other files, in the order in which a request meets them. */
void open_cache(void);
void load_features(int request);
void render_worker(struct thread *self);
void encoder_worker(struct thread *self);
void journal_worker(struct thread *self);
