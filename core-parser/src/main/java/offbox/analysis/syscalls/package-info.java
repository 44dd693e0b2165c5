/** Choosing, summing up and thinning system calls. */
@NullMarked
package offbox.analysis.syscalls;

import org.jspecify.annotations.NullMarked;
