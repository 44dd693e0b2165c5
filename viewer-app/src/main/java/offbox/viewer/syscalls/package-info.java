/** System calls: their statistics, durations and stacks. */
@NullMarked
package offbox.viewer.syscalls;

import org.jspecify.annotations.NullMarked;
