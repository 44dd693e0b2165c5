/** Says what calls and waits were for: which file or socket, which lock, or nothing but more work. */
@NullMarked
package offbox.load.causes;

import org.jspecify.annotations.NullMarked;
