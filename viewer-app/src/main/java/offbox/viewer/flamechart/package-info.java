/** The flame chart: each thread's stacks in time order. */
@NullMarked
package offbox.viewer.flamechart;

import org.jspecify.annotations.NullMarked;
