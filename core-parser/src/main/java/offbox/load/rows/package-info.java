/** The samples of a perf.data as rows with raw stacks, and the mending that takes many of them together. */
@NullMarked
package offbox.load.rows;

import org.jspecify.annotations.NullMarked;
