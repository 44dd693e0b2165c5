// Has what ordinary programs have and the examples lack: overloads, templates, static functions of one name, calls
// through the C library, code without unwind tables, and compressed debug information. It is compiled twice.
#include <stdlib.h>

static volatile unsigned long sink;

#define SPIN for (int round = 0; round < 400; round++) sink = sink + round

#ifdef SECOND
#line 100 "second.cpp"
#endif
__attribute__((noipa)) static void helper() { SPIN; }
extern "C" {
__attribute__((noipa)) static void plain() { SPIN; }
}
static inline void inlined() { SPIN; }

#ifdef SECOND
void second() {
    helper();
    plain();
    inlined();
    sink = 0;
}
#else
void second();

namespace shop {
__attribute__((noipa)) void put(int) { SPIN; }
__attribute__((noipa)) void put(double) { SPIN; }
template <typename T> __attribute__((noipa)) void sum(T) { SPIN; }
} // namespace shop

static int compare(const void *one, const void *other) {
    return *(const int *) one - *(const int *) other;
}

int main() {
    for (int request = 0; request < 20000; request++) {
        int numbers[64];
        for (int &number : numbers) number = rand();
        qsort(numbers, 64, sizeof(int), compare);
        shop::put(1);
        shop::put(1.0);
        shop::sum('a');
        shop::sum(1L);
        helper();
        plain();
        inlined();
        second();
    }
}
#endif
