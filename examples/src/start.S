/* The two places where a stack begins. An undefined return address tells an unwinder that it has reached the root. */
#include <asm/unistd.h>

/* CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM */
#define THREAD_FLAGS 0x50f00

        .text
        .globl _start
        .type _start, @function
_start:
        .cfi_startproc
        .cfi_undefined rip
        mov (%rsp), %edi
        lea 8(%rsp), %rsi
        call main
        mov %eax, %edi
        mov $__NR_exit_group, %eax
        syscall
        hlt
        .cfi_endproc
        .size _start, . - _start

/* clone_thread(struct thread *thread, void *stack_top) */
        .globl clone_thread
        .type clone_thread, @function
clone_thread:
        .cfi_startproc
        mov %rdi, %r9
        mov $THREAD_FLAGS, %edi
        mov $__NR_clone, %eax
        /* The child wakes up below on an empty stack: give it a return address to go to. */
        lea .Lthread_entry(%rip), %rdx
        sub $8, %rsi
        mov %rdx, (%rsi)
        syscall
        ret
        .cfi_endproc
        .size clone_thread, . - clone_thread

        .type _thread_start, @function
_thread_start:
        .cfi_startproc
        .cfi_undefined rip
        nop /* Unwinders look up the byte before a return address. */
.Lthread_entry:
        mov %r9, %rdi
        call run_thread
        xor %edi, %edi
        mov $__NR_exit, %eax
        syscall
        hlt
        .cfi_endproc
        .size _thread_start, . - _thread_start

        .section .note.GNU-stack, "", @progbits
