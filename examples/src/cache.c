/* The feature cache, and the journal thread that locks it about once a second. */
#include "tiles.h"

enum { AT_FDCWD = -100, CREATE_FOR_WRITING = 01101, CLOCK_MONOTONIC = 1, SLOW_REQUEST = 57 };

static struct lock cache_lock;
static u8 page[4096];
static long journal_file;

FUNCTION void open_cache(void) {
    SYSCALL(mkdir, ".", 0755, 0, 0);
    journal_file = SYSCALL(openat, AT_FDCWD, "journal", CREATE_FOR_WRITING, 0644);
}

INLINED void hash_key(void) { COMPUTE(130); }

FUNCTION static int cache_lookup(int request) {
    hash_key();
    acquire_lock(&cache_lock);
    COMPUTE(90);
    release_lock(&cache_lock);
    return request % 4 != 1;
}

FUNCTION static int open_tile_file(int request) {
    long file = SYSCALL(openat, AT_FDCWD, request % 3 == 2 ? "journal" : "missing.tile", 0, 0);
    if (file < 0) return 0;
    SYSCALL(pread64, file, page, sizeof page, 0);
    SYSCALL(close, file, 0, 0, 0);
    return 1;
}

/* A timer plays the upstream server, which answers in a few milliseconds, except once. */
FUNCTION static void fetch_upstream(int request) {
    struct timespec timer[2] = {{0, 0}, {0, request == SLOW_REQUEST ? 420 * MS : (2 + request % 7) * MS}};
    long upstream = SYSCALL(timerfd_create, CLOCK_MONOTONIC, 0, 0, 0);
    SYSCALL(timerfd_settime, upstream, 0, timer, 0);
    SYSCALL(read, upstream, timer, 8, 0);
    SYSCALL(close, upstream, 0, 0, 0);
}

INLINED void read_varint(void) { COMPUTE(170); }

FUNCTION static void decode_geometry(void) {
    read_varint();
    COMPUTE(110);
}

FUNCTION static void decode_tags(void) {
    read_varint();
    COMPUTE(160);
}

FUNCTION static void decode_layer(void) {
    decode_geometry();
    decode_geometry();
    decode_tags();
}

FUNCTION static void query_index(int levels) {
    COMPUTE(60);
    for (int child = 0; child < levels; child++) query_index(child);
}

FUNCTION void load_features(int request) {
    if (!cache_lookup(request) && !open_tile_file(request)) fetch_upstream(request);
    query_index(3);
    decode_layer();
}

FUNCTION static void evict_oldest(void) { COMPUTE(9000); }

FUNCTION static void rehash_entries(void) {
    for (int bucket = 0; bucket < 90; bucket++) hash_key();
}

FUNCTION static void compact_cache(void) {
    evict_oldest();
    rehash_entries();
}

/* The pause plays a slow disk, so that the stall is the same on every machine. */
FUNCTION static void sync_journal(void) {
    SYSCALL(pwrite64, journal_file, page, sizeof page, 0);
    SYSCALL(fdatasync, journal_file, 0, 0, 0);
    SYSCALL(poll, 0, 0, 130, 0);
}

/* The stall: every renderer needs this lock, and it is held while the disk is awaited. */
FUNCTION static void checkpoint(void) {
    acquire_lock(&cache_lock);
    compact_cache();
    sync_journal();
    release_lock(&cache_lock);
}

FUNCTION void journal_worker(struct thread *self) {
    (void)self;
    long start = clock_now();
    for (int tick = 1; !__atomic_load_n(&render_queue.closed, __ATOMIC_SEQ_CST); tick++) {
        sleep_until(start + tick * 102 * MS);
        if (tick % 10 == 5) checkpoint();
    }
}
