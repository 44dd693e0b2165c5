/** Lists and summaries of system calls and other intervals. */
@NullMarked
package offbox.export.intervals;

import org.jspecify.annotations.NullMarked;
