/** Registers and stack bytes in, addresses out; repair of broken stacks. */
@NullMarked
package offbox.unwind;

import org.jspecify.annotations.NullMarked;
