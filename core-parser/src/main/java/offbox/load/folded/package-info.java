/** Folded stacks. */
@NullMarked
package offbox.load.folded;

import org.jspecify.annotations.NullMarked;
