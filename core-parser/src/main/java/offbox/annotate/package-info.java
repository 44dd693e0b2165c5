/** A function's cost per source line and instruction. */
@NullMarked
package offbox.annotate;

import org.jspecify.annotations.NullMarked;
