/** The immutable result of loading: columns of samples, stacks, system calls and waits. */
@NullMarked
package offbox.profile;

import org.jspecify.annotations.NullMarked;
