/** What differs between architectures: registers, return addresses, system call tables. */
@NullMarked
package offbox.arch;

import org.jspecify.annotations.NullMarked;
