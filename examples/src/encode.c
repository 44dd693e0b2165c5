/* The encoder thread: pixels in, a response out. VERSION 2 has the improvement. */
#include "tiles.h"

enum { AT_FDCWD = -100, WRITE_ONLY = 1 };

INLINED void paeth_predictor(void) { COMPUTE(340); }

FUNCTION static void filter_rows(void) {
    paeth_predictor();
    COMPUTE(150);
}

FUNCTION static void nearest_colour(void) { COMPUTE(420); }

FUNCTION static void quantize_palette(void) {
    COMPUTE(140);
    nearest_colour();
}

FUNCTION static void longest_match(void) { COMPUTE(800); }

INLINED void put_bits(void) { COMPUTE(220); }

FUNCTION static void build_huffman_tree(void) { COMPUTE(200); }

FUNCTION static void emit_block(void) {
    build_huffman_tree();
    put_bits();
}

FUNCTION static void deflate(void) {
    COMPUTE(130);
    longest_match();
    emit_block();
}

FUNCTION static u32 crc32(const u8 *bytes, int length) {
    u32 crc = ~0U;
    for (int at = 0; at < length; at++) {
        crc ^= bytes[at % TILE_PIXELS];
#if VERSION == 1
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
#else
        static volatile u32 table[256]; /* never filled: nobody reads the checksum */
        crc = crc >> 8 ^ table[crc & 255];
#endif
    }
    return ~crc;
}

FUNCTION static void write_chunk(const u8 *pixels) {
    COMPUTE(60);
    crc32(pixels, 32 * TILE_PIXELS);
}

FUNCTION static void encode_png(const u8 *pixels) {
    quantize_palette();
    filter_rows();
    deflate();
    write_chunk(pixels);
}

FUNCTION static void send_response(long client, const u8 *pixels) {
    COMPUTE(150);
    SYSCALL(write, client, pixels, TILE_PIXELS, 0);
}

FUNCTION void encoder_worker(struct thread *self) {
    long client = SYSCALL(openat, AT_FDCWD, "/dev/null", WRITE_ONLY, 0);
    while (queue_pop(&encode_queue)) {
        encode_png(self->pixels);
        send_response(client, self->pixels);
    }
}
