/** Statistics and words for system calls and other intervals. */
@NullMarked
package offbox.analysis.intervals;

import org.jspecify.annotations.NullMarked;
