/*
 * Half a second of mixed work, for measuring how well comparisons hold. The argument is how many percent more work
 * checksum() does, which is otherwise about a tenth of the whole.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noipa))
enum { ROUNDS = 100, SLOTS = 1 << 20, SIDE = 64 };

static uint32_t next[SLOTS];
static uint64_t state = 88172645463325252u;

static uint32_t draw(void) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return (uint32_t)state;
}

APART static void link_slots(void) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) next[slot] = (slot * 1664525u + 1013904223u) % SLOTS;
}

APART static uint32_t checksum(int steps) {
    uint32_t sum = 1;
    for (int step = 0; step < steps; step++) sum = (sum * 31 + next[step % 4096]) % 1000003;
    return sum;
}

APART static uint32_t chase(int steps) {
    uint32_t slot = draw() % SLOTS;
    while (steps--) slot = next[slot];
    return slot;
}

APART static int ascending(const void *one, const void *other) {
    uint32_t first = *(const uint32_t *)one, second = *(const uint32_t *)other;
    return (first > second) - (first < second);
}

APART static uint32_t sort(int count) {
    uint32_t values[count];
    for (int at = 0; at < count; at++) values[at] = draw();
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

APART static uint32_t multiply(void) {
    static double left[SIDE][SIDE], product[SIDE][SIDE];
    left[draw() % SIDE][draw() % SIDE] = 0.5;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            for (int at = 0; at < SIDE; at++) product[row][column] += left[row][at] * left[at][column];
    return (uint32_t)product[3][4];
}

APART static uint32_t integrate(int steps) {
    double sum = 0;
    for (int step = 1; step < steps; step++) sum += sin(step) / sqrt(step);
    return (uint32_t)sum;
}

APART static uint32_t allocate(int count) {
    char *blocks[count];
    uint32_t sum = 0;
    for (int at = 0; at < count; at++) {
        size_t size = 16 + draw() % 500;
        blocks[at] = memset(malloc(size), at, size);
    }
    for (int at = 0; at < count; at++) {
        sum += blocks[at][3];
        free(blocks[at]);
    }
    return sum;
}

APART static uint32_t print_and_parse(int count) {
    char text[64];
    uint32_t sum = 0;
    while (count--) {
        snprintf(text, sizeof text, "%u.%u", draw() % 1000, draw());
        sum += (uint32_t)strtod(text, NULL);
    }
    return sum;
}

APART static uint32_t sieve(int limit) {
    char crossed[limit];
    uint32_t primes = 0;
    memset(crossed, 0, limit);
    for (int number = 2; number < limit; number++) {
        if (crossed[number]) continue;
        primes++;
        for (int multiple = 2 * number; multiple < limit; multiple += number) crossed[multiple] = 1;
    }
    return primes;
}

APART static uint32_t collatz(int starts) {
    uint32_t steps = 0;
    while (starts--)
        for (uint64_t value = draw() | 1; value > 1; steps++) value = value % 2 ? 3 * value + 1 : value / 2;
    return steps;
}

APART static uint32_t partitions(int sum, int largest) {
    if (sum <= 0 || largest == 1) return sum >= 0;
    return partitions(sum - largest, largest) + partitions(sum, largest - 1);
}

int main(int count, char **arguments) {
    int percent = 100 + (count > 1 ? atoi(arguments[1]) : 0);
    uint32_t result = 0;
    link_slots();
    for (int round = 0; round < ROUNDS; round++) {
        result += checksum(1000 * percent) + chase(4000) + sort(5000) + multiply() + integrate(20000);
        result += allocate(2000) + print_and_parse(2000) + sieve(100000) + collatz(700) + partitions(40, 40);
    }
    printf("%u\n", result);
}
