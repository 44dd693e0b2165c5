/* The main thread: starts up, hands requests to the renderers as they arrive, and writes a report. Usage: tiles SECONDS */
#include "tiles.h"

struct queue render_queue, encode_queue;

static struct thread render_1 = {.name = "render-1", .body = render_worker};
static struct thread render_2 = {.name = "render-2", .body = render_worker};
static struct thread encoder = {.name = "encoder", .body = encoder_worker};
static struct thread journal = {.name = "journal", .body = journal_worker};

INLINED void skip_whitespace(void) { COMPUTE(120); }

FUNCTION static void next_token(void) {
    skip_whitespace();
    COMPUTE(260);
}

FUNCTION static void parse_rule(int nesting) {
    next_token();
    for (int child = 0; child < nesting; child++) parse_rule(child);
}

FUNCTION static void load_style(int size) {
    SYSCALL(access, "style.local.json", 0, 0, 0);
    for (int rule = 0; rule < 4 * size; rule++) parse_rule(4);
}

INLINED void compare_bounds(int count) { COMPUTE(count); }

FUNCTION static void sort_features(int count) {
    compare_bounds(count);
    if (count < 400) return;
    sort_features(count * 2 / 3);
    sort_features(count / 3);
}

FUNCTION static void pack_nodes(void) { COMPUTE(5000); }

FUNCTION static void build_index(int size) {
    for (int layer = 0; layer < 3 * size; layer++) {
        sort_features(2400);
        pack_nodes();
    }
}

FUNCTION static void start_up(int size) {
    load_style(size);
    build_index(size);
    open_cache();
}

INLINED void parse_headers(void) { COMPUTE(420); }

FUNCTION static void decode_url(void) { COMPUTE(200); }

FUNCTION static void parse_request(void) {
    parse_headers();
    decode_url();
}

FUNCTION static void verify_signature(void) { COMPUTE(380); }

FUNCTION static void accept_request(int request) {
    parse_request();
    verify_signature();
    queue_push(&render_queue, request);
}

/* Traffic is steady but for a rush in the second half. */
FUNCTION static void serve(long duration) {
    long start = clock_now();
    int request = 0;
    for (long due = 0; due < duration;) {
        sleep_until(start + due);
        accept_request(++request);
        int rush = due > duration * 55 / 100 && due < duration * 75 / 100;
        due += (rush ? 8 : 19) * MS + request * 7919 % 9 * MS;
    }
}

FUNCTION static void format_histogram(void) { COMPUTE(7000); }

FUNCTION static void write_report(int size) {
    for (int page = 0; page < size; page++) {
        sort_features(1500);
        format_histogram();
    }
}

FUNCTION int main(int argc, char **argv) {
    int seconds = 0;
    for (const char *digit = argc > 1 ? argv[1] : "3"; *digit; digit++) seconds = seconds * 10 + *digit - '0';

    start_up(seconds);
    start_thread(&render_1);
    start_thread(&render_2);
    start_thread(&encoder);
    start_thread(&journal);
    serve(seconds * 1000 * MS);

    queue_close(&render_queue);
    join_thread(&render_1);
    join_thread(&render_2);
    queue_close(&encode_queue);
    join_thread(&encoder);
    join_thread(&journal);
    write_report(seconds);
    return 0;
}
