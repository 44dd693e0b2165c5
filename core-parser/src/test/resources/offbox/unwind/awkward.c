/* Spends its time under each kind of frame that is awkward to unwind. */
#include <alloca.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <ucontext.h>

#define FRAME __attribute__((noinline, noclone)) static
static volatile unsigned long sink;

FRAME void burn(void) { for (int i = 0; i < 300000; i++) sink += i; }
FRAME void handler(int signal) { burn(); sink++; }
FRAME void raises(void) { raise(SIGUSR1); sink++; }
FRAME void asks_the_time(void) { struct timespec now; for (int i = 0; i < 20000; i++) clock_gettime(CLOCK_MONOTONIC, &now); }

/* A realigned frame of variable size finds its caller through a DWARF expression. */
FRAME void realigned(int size, int a, int b, int c, int d, int e, int on_stack) {
    volatile char aligned[64] __attribute__((aligned(64)));
    volatile char *more = alloca(size);
    aligned[0] = more[0] = on_stack;
    burn();
    sink += aligned[0];
}

/* No unwind table, no frame pointer, and stale return addresses in the part of its frame that it leaves unwritten. */
void without_table(void (*work)(void));
__asm__(".text\n.type without_table, @function\nwithout_table:\n"
        "sub $264, %rsp\ncall *%rdi\nadd $264, %rsp\nret\n.size without_table, .-without_table\n");
FRAME void calls_assembly(void) { without_table(burn); sink++; }

/* Tail calls: the call in the worker does not lead to the function that is found below it. */
FRAME void jumps_on(void (*work)(void)) { work(); }
FRAME void jumps_twice(void (*work)(void)) { sink++; jumps_on(work); }

static char other_stack[2][1 << 16];
FRAME void coroutine(void) { for (int i = 0; i < 300000; i++) sink += i; }
FRAME void on_own_stack(int signal) { for (int i = 0; i < 300000; i++) sink += i; }

FRAME void switches_stacks(void) {
    ucontext_t here, there;
    getcontext(&there);
    there.uc_stack = (stack_t){.ss_sp = other_stack[0], .ss_size = sizeof other_stack[0]};
    there.uc_link = &here;
    makecontext(&there, coroutine, 0);
    swapcontext(&here, &there);
    sigaltstack(&(stack_t){.ss_sp = other_stack[1], .ss_size = sizeof other_stack[1]}, NULL);
    sigaction(SIGUSR2, &(struct sigaction){.sa_handler = on_own_stack, .sa_flags = SA_ONSTACK}, NULL);
    raise(SIGUSR2);
}

FRAME void *worker(void *unused) {
    while (clock() < CLOCKS_PER_SEC) {
        raises();
        asks_the_time();
        realigned(sink % 64 + 1, 0, 0, 0, 0, 0, sink);
        jumps_twice(calls_assembly);
        switches_stacks();
    }
    return unused;
}

int main(void) {
    pthread_t thread;
    signal(SIGUSR1, handler);
    pthread_create(&thread, NULL, worker, NULL);
    return pthread_join(thread, NULL);
}
