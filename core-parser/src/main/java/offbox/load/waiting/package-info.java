/** From tracepoint samples and switch records to system calls and waits. */
@NullMarked
package offbox.load.waiting;

import org.jspecify.annotations.NullMarked;
