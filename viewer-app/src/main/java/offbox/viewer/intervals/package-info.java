/** System calls: their statistics, durations and stacks. */
@NullMarked
package offbox.viewer.intervals;

import org.jspecify.annotations.NullMarked;
