/** The names, error codes and arguments of each architecture's system calls. */
@NullMarked
package offbox.arch.syscalls;

import org.jspecify.annotations.NullMarked;
