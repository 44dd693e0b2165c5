/** Waits and system calls, summed up by the lock or the file that they were for. */
@NullMarked
package offbox.analysis.causes;

import org.jspecify.annotations.NullMarked;
