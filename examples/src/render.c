/* The render threads: features in, pixels out. VERSION 2 has the regression and the new function. */
#include "tiles.h"

INLINED u8 blend_pixel(u8 below, u8 colour, u32 coverage) {
    u32 mixed = below * (255 - coverage) + colour * coverage;
    return mixed / 255;
}

FUNCTION static void blend_span(u8 *pixels, int passes) {
    u8 colour = 90;
    for (int pass = 0; pass < passes; pass++) {
        for (int x = 0; x < TILE_PIXELS; x++) {
            u32 coverage = (x + pass) & 255;
            colour = blend_pixel(pixels[x], colour, coverage);
            pixels[x] = colour;
        }
    }
}

INLINED void accumulate_coverage(void) { COMPUTE(240); }

FUNCTION static void sort_edges(void) { COMPUTE(170); }

FUNCTION static void scan_edges(u8 *pixels) {
    accumulate_coverage();
    blend_span(pixels, 24);
}

FUNCTION static void rasterize(u8 *pixels) {
    sort_edges();
    scan_edges(pixels);
}

INLINED void project_mercator(void) { COMPUTE(210); }

FUNCTION static void clip_to_tile(void) { COMPUTE(260); }

FUNCTION static void transform_points(void) {
    project_mercator();
    clip_to_tile();
}

FUNCTION static void fill_polygons(u8 *pixels) {
    transform_points();
    rasterize(pixels);
    rasterize(pixels);
}

INLINED void distance_to_segment(void) { COMPUTE(70); }

FUNCTION static void simplify_line(int points) {
    distance_to_segment();
    if (points < 16) return;
    simplify_line(points * 2 / 3);
    simplify_line(points / 3);
}

FUNCTION static void join_segments(void) { COMPUTE(330); }

FUNCTION static void stroke_path(u8 *pixels) {
    join_segments();
    rasterize(pixels);
}

FUNCTION static void draw_roads(u8 *pixels) {
    simplify_line(60);
    stroke_path(pixels);
}

FUNCTION static void match_style(void) { COMPUTE(300); }

FUNCTION static void draw_layers(u8 *pixels) {
    match_style();
    fill_polygons(pixels);
    draw_roads(pixels);
}

INLINED void kern_pair(void) { COMPUTE(180); }

FUNCTION static void lookup_glyph(void) { COMPUTE(250); }

FUNCTION static void shape_text(void) {
    lookup_glyph();
    kern_pair();
}

struct box { int left, top, right, bottom; };
static struct box placed[4096];

INLINED int boxes_overlap(const volatile struct box *a, const struct box *b) {
    int across = (a->left < b->right) & (b->left < a->right);
    int down = (a->top < b->bottom) & (b->top < a->bottom);
    return across & down;
}

FUNCTION static int find_collisions(int labels) {
#if VERSION == 1
    int candidates = 1024; /* only the labels of the same quarter of the tile */
#else
    int candidates = 4096; /* every label of the tile */
#endif
    int collisions = 0;
    for (int label = 0; label < labels; label++) {
        for (int other = 0; other < candidates; other++) {
            collisions += boxes_overlap(&placed[other], &placed[label]);
        }
    }
    return collisions;
}

FUNCTION static void draw_glyphs(u8 *pixels) {
    COMPUTE(160);
    blend_span(pixels, 20);
}

FUNCTION static void place_labels(u8 *pixels) {
    shape_text();
    find_collisions(600);
    draw_glyphs(pixels);
}

#if VERSION == 2
FUNCTION static void sharpen_tile(void) { COMPUTE(900); }
#endif

FUNCTION static void render_tile(u8 *pixels) {
    draw_layers(pixels);
    place_labels(pixels);
#if VERSION == 2
    sharpen_tile();
#endif
}

FUNCTION static void handle_request(int request, u8 *pixels) {
    load_features(request);
    render_tile(pixels);
    queue_push(&encode_queue, request);
}

FUNCTION void render_worker(struct thread *self) {
    for (int request; (request = queue_pop(&render_queue));) handle_request(request, self->pixels);
}
