/** Threads and address spaces over time. */
@NullMarked
package offbox.process;

import org.jspecify.annotations.NullMarked;
