/** All raw stacks of a recording as one tree of numbers, which unwinding fills and naming reads. */
@NullMarked
package offbox.unwind.tree;

import org.jspecify.annotations.NullMarked;
